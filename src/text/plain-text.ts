// eslint-disable-next-line no-control-regex
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]/g;
// eslint-disable-next-line no-control-regex
const UNTIDY = /[\x00-\x1f\x7f\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff\ufffe\uffff]| {2}/;

export function withoutControls(text: string): string {
	return text.replace(CONTROLS, '');
}

/** With one space for each run of white space, also at its ends, and no control characters. */
export function withSingleSpaces(text: string): string {
	return UNTIDY.test(text) ? withoutControls(text).replace(/ \s+|[^\S ]\s*/g, ' ') : text;
}

export const collapseSpace = (text: string): string => withSingleSpaces(text.trim()).trim();

/** Cuts at a word where there is one. The result, with its ellipsis, is within `limit`. */
export function shorten(text: string, limit: number): string {
	if (text.length <= limit) return text;
	const space = text.lastIndexOf(' ', limit - 1);
	const kept = text.slice(0, space > limit / 2 ? space : limit - 1);
	return `${kept.replace(/[\ud800-\udbff]$/, '')}…`;
}

export function countOf(count: number, noun: string): string {
	return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}
