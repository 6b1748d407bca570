// eslint-disable-next-line no-control-regex
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]/g;

export function withoutControls(text: string): string {
	return text.replace(CONTROLS, '');
}

export function collapseSpace(text: string): string {
	return withoutControls(text)
		.replace(/\s{2,}|[^\S ]/g, ' ')
		.trim();
}

/** Cuts at a word where there is one. The result, with its ellipsis, is within `limit`. */
export function shorten(text: string, limit: number): string {
	if (text.length <= limit) return text;
	const space = text.lastIndexOf(' ', limit - 1);
	const kept = text.slice(0, space > limit / 2 ? space : limit - 1);
	return `${kept.replace(/[\ud800-\udbff]$/, '')}…`;
}

export function countOf(count: number, noun: string): string {
	return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
