/* Unchanged objects are dropped, but a change may hold a copy of a secret that one of them only names. */
import { isObject, type Json } from '../values/json.js';

/*
 * Each word is sought from its rarer letters, and its start is checked by looking back. Few
 * characters can then begin a match, and the engine skips the others without trying it.
 */
const SECRET_WORDS = [
  /ass(?<=[Pp]ass)|wd(?<=[Pp]wd)|cre(?:(?<=[Ss]ecre)t|dential)|ken(?<=[Tt]oken)/,
  /Credential|PASS|PWD|PW(?<=_PW)|SECRET|TOKEN|CREDENTIAL/,
  /(?:key(?<=[_i-]key)|Key|KEY)(?![\w/-])/,
];
const MERE_SETTING =
  /\w{0,40}":\s?(?:null|false|true|\d{1,7}\b|""|\[\]|\{\}|"(?:arn:|optional"|required"|[^"\\]{1,7}"))/;
const PASSWORD_OF_URL = /@(?<=:\/\/[^"/@]{1,300}@)/;

/**
 * A word of a secret's name, unless nothing or a mere setting stands under it, or the password of
 * a URL. It runs over the undecoded JSON of every unchanged object, so it has to stay this coarse.
 */
const MAY_NAME_A_SECRET = new RegExp(
  `(?:${SECRET_WORDS.map(({ source }) => source).join('|')})(?!${MERE_SETTING.source})|${PASSWORD_OF_URL.source}`,
);

/**
 * The attributes that may hold one, each as the JSON of an object. redact/ decides.
 * `parsed` is what `values` spells, if the caller has it already.
 */
export function suspectAttributes(values: string, parsed?: Json): string[] {
  if (!MAY_NAME_A_SECRET.test(values)) return [];
  const object = parsed ?? (JSON.parse(values) as Json);
  if (!isObject(object)) return [];
  // These mean something only together: a name and its value, a manifest's kind and its data.
  const { name, key, kind } = object;
  const suspects: string[] = [];
  for (const attribute in object) {
    const value = object[attribute];
    if (!value || (typeof value !== 'string' && typeof value !== 'object')) continue;
    const json =
      attribute === 'value' || attribute === 'data'
        ? JSON.stringify({ name, key, kind, [attribute]: value })
        : `{${JSON.stringify(attribute)}:${JSON.stringify(value)}}`;
    if (MAY_NAME_A_SECRET.test(json)) suspects.push(json);
  }
  return suspects;
}
