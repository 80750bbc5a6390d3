/** `aws_db_instance.Main` has four words, all in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}
