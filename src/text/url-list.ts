import type { UserInfo } from '../model/ports';
import { shorten } from './plain-text';
import { parseHttpUrl } from './urls';

/** One entry of a list of feeds. An invalid one keeps its text in `url`, less any user and password. */
export interface ListEntry {
	url: string;
	valid: boolean;
	userInfo?: UserInfo;
}

const MAX_URL_LENGTH = 8192;
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const BARE_ADDRESS =
	/^(?:[^\s@/:]+:[^\s@/]*@)?(?:(?:[\p{L}\d_-]+\.)+(?:\p{L}{2,}|xn--[a-z\d-]+)\.?|\d{1,3}(?:\.\d{1,3}){3}|localhost|[\w-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/iu;
/** A comma or semicolon parts two URLs only where the next one plainly starts. */
const SEPARATOR =
	/[,;|]*\s[\s,;|]*|[,;|]+(?=["'<“‘]|(?:https?|feed):\/\/|(?:[a-z\d-]+\.)+[a-z]{2,}\/|www\.)|(?<=["'>”’])[,;|]+/i;
const WRAPPER = /^[[("'`<“”„‘’«]+|(?<=[^"'`>“”‘’»])["'`>“”‘’»]+[\])]?\.?$/g;
const BULLET = /^(?:[-*•–·]|\d{1,5}[.)])\s+/;
const COLUMN_HEADING = /^["']?(?:feed|rss)?[ _]?(?:urls?|feeds?|links?)["']?[:,;]*$/i;

function percentDecoded(text: string): string {
	return Buffer.from(
		text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
		'latin1',
	).toString();
}

export function invalidEntry(text: string): ListEntry {
	const withoutUserInfo = text
		.slice(0, MAX_URL_LENGTH)
		.replace(/(^|\/\/)(?:[^\s/:]*:(?!\/\/)\S*|[^\s/]*)@/g, '$1');
	return { url: shorten(withoutUserInfo, 200), valid: false };
}

/** Normalises one URL as people type it. */
export function toEntry(text: string): ListEntry {
	if (text.length > MAX_URL_LENGTH) return invalidEntry(text);
	const typed = text
		.replace(/^(?:feed|rss):(?=https?:)/i, '')
		.replace(/^(?:feed|itpc|pcast|podcast):\/\//i, 'https://')
		.replaceAll('&amp;', '&');
	const hasScheme = SCHEME.test(typed);
	const url =
		hasScheme || BARE_ADDRESS.test(typed) ? parseHttpUrl(hasScheme ? typed : `https://${typed}`) : null;
	if (!url) return invalidEntry(text);
	const { username, password } = url;
	url.username = url.password = url.hash = '';
	const entry: ListEntry = { url: url.href, valid: true };
	if (username || password)
		entry.userInfo = { user: percentDecoded(username), password: percentDecoded(password) };
	return entry;
}

function unwrap(token: string): string {
	const bare = token.replace(/[,;|]+$/, '').replace(WRAPPER, '');
	return token.startsWith('(') || token.startsWith('[') ? bare.replace(/[\])]\.?$/, '') : bare;
}

function lineEntries(line: string): ListEntry[] {
	if (line.length > MAX_URL_LENGTH && !/[\s,;]/.test(line)) return [invalidEntry(line)];
	const tokens = line
		.replace(/\[[^[\]]*\]\((https?:\S+?)\)(?=[\s,;.]|$)/g, ' $1 ')
		.replace(/\s#\s.*/, '')
		.split(SEPARATOR)
		.map(unwrap)
		.filter(Boolean);
	const entries = tokens.map(toEntry);
	if (!entries.some((entry) => entry.valid)) return tokens.length > 0 ? [invalidEntry(line)] : [];
	// Other words on a URL's line are its label, even one that looks like a host ("Heise.de https://…").
	const hasFullUrl = tokens.some((token) => SCHEME.test(token));
	const isLabel = (token: string, index: number): boolean =>
		!SCHEME.test(token) && (!entries[index].valid || (hasFullUrl && !token.includes('/')));
	return entries.filter((_, index) => !isLabel(tokens[index], index));
}

function textEntries(written: string): ListEntry[] {
	const text = written.replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, '').trim();
	if (/^[[{]\s*["{\]]/.test(text)) {
		try {
			return listEntries(JSON.parse(text));
		} catch {
			// Not JSON after all, as with a trailing comma: read it as any other text.
		}
	}
	const lines = text.split(/[\r\n\u2028]+/).map((line) => line.trim().replace(BULLET, ''));
	if (lines.length > 1 && COLUMN_HEADING.test(lines[0])) lines.shift();
	return lines.filter((line) => !/^(?:#|\/\/\s|[[\]],?$)/.test(line)).flatMap(lineEntries);
}

const URL_FIELDS = ['feedurls', 'feedurl', 'urls', 'starturls', 'feeds', 'url'];

/** The entries in the first of an object's URL fields that has any. "Feed URL" counts as `feedUrl`. */
export function fieldEntries(fields: object): ListEntry[] {
	const byName = new Map(
		Object.entries(fields).map(([name, value]) => [name.toLowerCase().replace(/[\s_-]/g, ''), value]),
	);
	for (const name of URL_FIELDS) {
		const entries = listEntries(byName.get(name));
		if (entries.length > 0) return entries;
	}
	return [];
}

/** The entries of pasted text, of an array, or of objects with a `url`. */
export function listEntries(value: unknown): ListEntry[] {
	if (value === null || value === undefined) return [];
	if (Array.isArray(value)) return value.flat(10).flatMap(listEntries);
	if (typeof value !== 'object') return textEntries(String(value));
	const entries = fieldEntries(value);
	const hasUrlField = Object.keys(value).some((name) => URL_FIELDS.includes(name.toLowerCase()));
	if (entries.length > 0 || hasUrlField) return entries;
	return [invalidEntry(`{ ${Object.keys(value).join(', ')} }`)];
}
