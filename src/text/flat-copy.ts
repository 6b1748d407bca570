/** The same text in one piece. Parsers that read a character at a time are slower in a slice of a string. */
export function flatCopy(text: string): string {
	return [text.slice(0, 1), text.slice(1)].join('');
}
