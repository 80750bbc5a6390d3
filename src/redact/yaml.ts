/** Finds YAML in a text: the whole text, a part of a MIME message or a script's here-document. */
import type { Json, JsonObject } from '../values/json.js';
import { loadYaml } from '../model/load-yaml.cjs';
import { matchesOf, type Range } from './ranges.js';

/** Each alias of a collection is walked again, so few are followed. */
const MAX_COLLECTION_ALIASES = 12;
const HAS_KEY = /:(?:\s|$)/;
const YAML_LINE =
  /^(?:["']?[\w./@$-][^\s:]{0,200}(?: [\w-]{1,40}){0,2}:(?:\s|$)|-(?:\s|$)|[#{}[\]])/;

export interface YamlScalar {
  text: string;
  /** Where it is written, without quotation marks or the head of a block. */
  range: Range;
}

export interface YamlDocument {
  data: Json;
  scalars: YamlScalar[];
}

/** Runs of lines that may be YAML. Any other line that is not indented within a run ends it. */
function piecesOf(text: string): Range[] {
  const pieces: Range[] = [];
  let open: { range: Range; indent: number } | undefined;
  for (const { 0: line, index } of matchesOf(/[^\n]+/g, text)) {
    const content = line.trimStart();
    const indent = line.length - content.length;
    if (content === '' || content.startsWith('#') || content.startsWith('{{')) {
      if (open && indent > open.indent) open.range[1] = index + line.length;
      continue;
    }
    const isYaml = YAML_LINE.test(content);
    if (open && (indent > open.indent || (indent === open.indent && isYaml)))
      open.range[1] = index + line.length;
    else {
      open = isYaml ? { range: [index, index + line.length], indent } : undefined;
      if (open) pieces.push(open.range);
    }
  }
  return pieces;
}

function parsePiece(source: string, offset: number): YamlDocument {
  const { parseDocument, isAlias, isMap, isNode, isScalar, isSeq } = loadYaml();
  const scalars: YamlScalar[] = [];
  const anchors = new Map<string, Json>();
  let aliases = 0;

  const convert = (node: unknown): Json => {
    if (isAlias(node)) {
      const target = anchors.get(node.source) ?? null;
      return typeof target === 'string' || aliases++ < MAX_COLLECTION_ALIASES ? target : null;
    }
    let data: Json = null;
    if (isSeq(node)) data = node.items.map(convert);
    else if (isMap(node)) {
      const members: JsonObject = Object.create(null) as JsonObject;
      for (const [index, { key, value }] of node.items.entries()) {
        const name = isScalar(key) ? String(key.value) : '';
        members[name in members ? `${index} ${name}` : name] = convert(value);
      }
      data = members;
    } else if (isScalar(node) && node.range && typeof node.value === 'string') {
      data = node.value;
      const [start, end] = node.range;
      const written = source.slice(start, end).trimEnd();
      const quotes = node.type?.startsWith('QUOTE') ? 1 : 0;
      const head = node.type?.startsWith('BLOCK') ? written.indexOf('\n') + 1 : quotes;
      scalars.push({
        text: data,
        range: [offset + start + head, offset + start + written.length - quotes],
      });
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, data);
    return data;
  };
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false } as const;
  return { data: convert(parseDocument(source, options).contents), scalars };
}

/** Parses the pieces that `isWanted` picks. Errors are ignored, as templates have many. */
export function yamlIn(text: string, isWanted: (piece: string) => boolean): YamlDocument[] {
  if (!HAS_KEY.test(text)) return [];
  return piecesOf(text).flatMap(([start, end]) => {
    const source = text.slice(start, end);
    // A template's own lines are blanked, which keeps every offset.
    const piece = source.replace(/^[ \t]*\{\{.*/gm, (line) => ' '.repeat(line.length));
    if (!isWanted(piece)) return [];
    try {
      return [parsePiece(piece, start)];
    } catch (error) {
      if (error instanceof RangeError) return [];
      throw error;
    }
  });
}
