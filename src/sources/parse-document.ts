import type { FeedDocument, ParseContext } from '../model/feed';
import { byteView } from '../text/byte-view';
import { invalidEntry, type ListEntry, textEntries } from './lists/url-list';
import { decodeText, toUtf8, type Utf8Body } from './decode';
import { parseJsonFeed } from './json/json-feed';
import { opmlEntries } from './lists/opml';
import { csvList } from './lists/url-table';
import type { SitemapBody } from './sitemap/entries';
import { parseXmlFeed } from './xml/xml-feed';

export type ParsedDocument =
	| { kind: 'feed'; feed: FeedDocument }
	| { kind: 'list'; entries: ListEntry[] }
	| { kind: 'sitemap'; sitemap: SitemapBody }
	| { kind: 'page'; html: Buffer }
	| { kind: 'other'; description: string };

/** Servers print warnings before a feed, and DTDs can be long. */
const MAX_PROLOG = 256 * 1024;
const ROOT =
	/<!--[^]*?(?:-->|$)|<(script|textarea|pre|xmp)\b[^]*?(?:<\/\1|$)|<((?:[\w.-]+:)?(rss|feed|rdf|opml|urlset|sitemapindex|html|head|body)|channel)(?:\s[^<>]*)?\/?>/gi;
const JSON_FEED_START = /\{\s*"version"\s*:\s*"[^"]*jsonfeed\.org/;
const FEED_ROOTS = { rss: 'rss', channel: 'rss', feed: 'atom', rdf: 'rdf' } as const;

interface Root {
	kind: string;
	tag: string;
	start: number;
	end: number;
}

function findRoot(view: string): Root | undefined {
	let page: Root | undefined;
	for (const match of view.slice(0, MAX_PROLOG).matchAll(ROOT)) {
		const [written, , tag, kind = tag] = match;
		if (!tag) continue;
		const root = { kind: kind.toLowerCase(), tag, start: match.index, end: match.index + written.length };
		if (/^(?:html|head|body)$/.test(root.kind)) page ??= root;
		// Some servers wrap a feed in their page template.
		else if (!page || (/^(?:rss|feed)$/.test(root.kind) && /\s(?:xmlns|version)=/.test(written))) return root;
	}
	return page;
}

function describe(view: string): string {
	if (view.trim() === '') return 'an empty body';
	if (view.startsWith('%PDF')) return 'a PDF file';
	if (/^\s*\[/.test(view)) return 'JSON that is not a JSON Feed';
	return /^\s*</.test(view) ? 'XML that is not RSS or Atom' : 'something that is not a feed';
}

async function parseJson(...parameters: Parameters<typeof parseJsonFeed>): Promise<ParsedDocument> {
	const feed = await parseJsonFeed(...parameters);
	return feed ? { kind: 'feed', feed } : { kind: 'other', description: 'JSON that is not a JSON Feed' };
}

async function parseUtf8(bytes: Buffer, context: ParseContext): Promise<ParsedDocument> {
	const view = byteView(bytes);
	const jsonStart = /^(?:\xef\xbb\xbf|\s){0,4096}(?=\{)/.exec(view)?.[0].length;
	if (jsonStart !== undefined) return parseJson(bytes, view, jsonStart, context);
	const root = findRoot(view);
	if (root?.kind === 'opml') return { kind: 'list', entries: opmlEntries(bytes.toString(), context.url) };
	if (root?.kind === 'urlset' || root?.kind === 'sitemapindex') {
		const sitemap = { bytes, view, start: root.start, isIndex: root.kind !== 'urlset', url: context.url };
		return { kind: 'sitemap', sitemap };
	}
	if (root && root.kind in FEED_ROOTS) {
		const format = FEED_ROOTS[root.kind as keyof typeof FEED_ROOTS];
		return { kind: 'feed', feed: await parseXmlFeed(bytes, view, { format, ...root }, context) };
	}
	const start = view.slice(0, 4096);
	const afterWarning = root ? -1 : start.search(JSON_FEED_START);
	if (afterWarning >= 0) return parseJson(bytes, view, afterWarning, context);
	// A table's cells may hold markup, but it doesn't start with any.
	const entries = /^(?:\xef\xbb\xbf)?\s*<|\0/.test(start) ? undefined : csvList(bytes.toString());
	if (entries) return { kind: 'list', entries };
	if (!root && !/<(?:!doctype html|link|meta|form|div|script|title|p|h1)\b/i.test(start)) {
		return { kind: 'other', description: describe(start) };
	}
	return { kind: 'page', html: bytes };
}

/** Tells what a body is by its content, since servers label feeds as anything at all. */
export async function parseDocument(
	body: Buffer,
	contentType: string | undefined,
	context: ParseContext,
): Promise<ParsedDocument & Pick<Utf8Body, 'garbledCharset'>> {
	const { bytes, garbledCharset } = toUtf8(body, contentType);
	return { garbledCharset, ...(await parseUtf8(bytes, context)) };
}

/** The entries of an attached OPML or text file. */
export function parseListFile(bytes: Buffer, contentType?: string): ListEntry[] {
	const text = decodeText(bytes, contentType);
	if (findRoot(text)?.kind === 'opml') return opmlEntries(text);
	// Workbooks, archives and images all have a zero among their first bytes.
	if (text.slice(0, 12).includes('\0'))
		return [invalidEntry('An attached file that is not text, CSV or OPML')];
	return textEntries(text, /csv/i.test(contentType ?? ''));
}
