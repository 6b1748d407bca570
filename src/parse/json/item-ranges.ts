import { Failure } from '../../model/failure';
import { pauseIfBusy } from '../../model/pause';
import { MAX_NESTING, TOO_DEEP } from '../nesting';

export interface JsonRanges {
	/** The completed top-level members other than `items`, each as `"name": value`. */
	members: [number, number][];
	/** The completed objects in `items`; undefined when there is no such array. */
	items: [number, number][] | undefined;
	whole: boolean;
}

/** The offset after the string that opens at `start`, or -1 if it is cut. */
function stringEnd(json: string, start: number): number {
	for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
		let backslashes = 0;
		while (json[quote - 1 - backslashes] === '\\') backslashes++;
		if (backslashes % 2 === 0) return quote + 1;
	}
	return -1;
}

/** Cuts a JSON Feed at its items, so that a cut or a damaged item costs no other. */
export async function findJsonRanges(json: string, from: number): Promise<JsonRanges> {
	const ranges: JsonRanges = { members: [], items: undefined, whole: false };
	const token = /["{}[\],]/g;
	let depth = 0;
	let memberStart = from + 1;
	let itemStart = 0;
	let inItems = false;
	let steps = 0;
	token.lastIndex = from;
	while (token.test(json)) {
		const at = token.lastIndex - 1;
		const character = json[at];
		if (++steps % 4096 === 0) await pauseIfBusy();
		if (character === '"') {
			const end = stringEnd(json, at);
			if (end < 0) break;
			token.lastIndex = end;
		} else if (character === '{' || character === '[') {
			if (++depth > MAX_NESTING) throw new Failure('too-large', `The JSON was not read: ${TOO_DEEP}.`);
			if (depth === 2 && character === '[' && /^\s*"items"\s*:\s*$/i.test(json.slice(memberStart, at))) {
				inItems = true;
				ranges.items = [];
			}
			if (depth === 3) itemStart = at;
		} else {
			if (depth === 1) {
				if (!inItems) ranges.members.push([memberStart, at]);
				inItems = false;
				memberStart = at + 1;
			}
			if (character === ',') continue;
			if (depth === 3 && inItems && character === '}') ranges.items?.push([itemStart, at + 1]);
			if (--depth === 0) return { ...ranges, whole: true };
		}
	}
	return ranges;
}
