import { Failure } from '../../model/failure';
import type { FeedDocument, ParseContext } from '../../model/feed';
import type { FeedFormat } from '../../model/rows';
import { countOf } from '../../text/plain-text';
import { isNestedTooDeep, TOO_DEEP } from '../nesting';
import { withFieldLimits } from '../field-limits';
import { checkAttributeCount, checkItemMarkup, MAX_ITEM_ELEMENTS } from '../size-limits';
import { atom } from './atom';
import { expandEntities } from './doctype';
import { type Scope, XmlElement } from './element';
import { extraElements } from './extra';
import { findFeedHints } from './feed-hints';
import { findItemRanges } from './item-ranges';
import { NO_ATTRIBUTES } from './parse-level';
import { rss } from './rss';

export interface XmlRoot {
	format: Extract<FeedFormat, 'rss' | 'rdf' | 'atom'>;
	tag: string;
	start: number;
	end: number;
}

const MAX_HEAD_BYTES = 256 * 1024;
/** Where the document's end is looked for. The first nearly always has it. */
const TAIL_LENGTHS = [256, 64 * 1024];
const MAX_OWN_PREFIXES = 10;
const [LESS_THAN, GREATER_THAN] = Buffer.from('<>');
const CHANNEL_START = /<!--[^]*?(?:-->|$)|(<(?:[\w.-]+:)?channel(?:\s[^<>]*)?>)/gi;
const escapeDots = (name: string): string => name.replace(/[^\w:-]/g, '\\$&');

function rootElement(startTag: string, root: XmlRoot, documentUrl: string): XmlElement {
	const home = root.format === 'atom' ? 'atom' : 'rss';
	const element = XmlElement.opened(startTag, '', {
		home,
		namespaces: { declared: new Map() },
		base: undefined,
		documentUrl,
		// The head is bounded by its length.
		budget: { elementsLeft: Infinity },
	});
	// Whatever a feed's root declares as its default namespace, it means the feed's own elements.
	const namespaces = {
		declared: new Map([['', ''], ...[...element.scope.namespaces.declared].filter(([prefix]) => prefix)]),
	};
	return new XmlElement(element.tag, NO_ATTRIBUTES, '', { ...element.scope, namespaces });
}

/** The channel or feed element, holding all but the items. */
function headElement(source: string, root: XmlRoot, scope: Scope): XmlElement {
	const channel =
		root.format === 'atom' ? undefined : [...source.matchAll(CHANNEL_START)].find((match) => match[1]);
	if (!channel) return XmlElement.opened('<head>', source, scope);
	const inner = source.slice(channel.index + channel[0].length).split(/<\/(?:[\w.-]+:)?channel\s*>/i, 1)[0];
	return XmlElement.opened(channel[0].replace(/\sxmlns\s*=/, ' ignored='), inner, scope);
}

function itemElement(raw: Buffer, scope: Scope): XmlElement {
	checkItemMarkup(raw);
	const contentStart = raw.indexOf(GREATER_THAN) + 1;
	const lastTag = raw.lastIndexOf(LESS_THAN);
	const isClosed = /^<\/(?:[\w.-]+:)?(?:item|entry)\s*>$/i.test(raw.toString('latin1', lastTag));
	const content = raw.toString('utf8', contentStart, isClosed ? lastTag : undefined);
	if (isNestedTooDeep(content)) throw new Error(TOO_DEEP);
	const startTag = raw.toString('utf8', 0, contentStart);
	checkAttributeCount(startTag + content);
	return XmlElement.opened(startTag, content, { ...scope, budget: { elementsLeft: MAX_ITEM_ELEMENTS } });
}

/** Servers add comments, scripts and warnings after the end, so it need not be the last thing there. */
function findEnding(view: string, root: XmlRoot): { documentEnd: number; closesRoot: boolean } {
	const ending = new RegExp(
		`</(?:(${escapeDots(root.tag)})${root.format === 'rss' ? '|channel' : ''})\\s*>`,
		'gi',
	);
	for (const length of TAIL_LENGTHS) {
		const tailStart = Math.max(root.end, view.length - length);
		const last = [...view.slice(tailStart).matchAll(ending)].at(-1);
		if (!last) continue;
		if (/\]\]>|<(?:item|entry)[\s>]/i.test(view.slice(tailStart + last.index))) break;
		return { documentEnd: tailStart + last.index, closesRoot: last[1] !== undefined };
	}
	return { documentEnd: -1, closesRoot: false };
}

/** `view` is `bytes` as Latin-1: one character a byte, so offsets in it are offsets in them. */
export async function parseXmlFeed(
	bytes: Buffer,
	view: string,
	root: XmlRoot,
	context: ParseContext,
): Promise<FeedDocument> {
	const prolog = view.slice(0, root.start);
	if (prolog.includes('<!ENTITY')) {
		const expanded = expandEntities(prolog, view.slice(root.start));
		const moved = { ...root, start: 0, end: expanded.indexOf('>') + 1 };
		return parseXmlFeed(Buffer.from(expanded, 'latin1'), expanded, moved, context);
	}
	const format = root.format === 'atom' ? atom : rss;
	const startTag = bytes.toString('utf8', root.start, root.end);
	const { scope } = rootElement(startTag, root, context.url);
	const itemTags = [...scope.namespaces.declared]
		.filter(([, ours]) => ours === '')
		.slice(0, MAX_OWN_PREFIXES)
		.map(([prefix]) => (prefix ? `${escapeDots(prefix)}:${format.itemName}` : format.itemName));

	const { documentEnd, closesRoot } = findEnding(view, root);
	const ended = documentEnd >= 0;
	const body = ended ? view.slice(0, documentEnd) : view;
	const {
		items,
		span = [body.length, body.length],
		damaged,
		endsInSection,
	} = await findItemRanges(body, root.end, itemTags.join('|'), ended);
	const [before, after] = [bytes.subarray(root.end, span[0]), bytes.subarray(span[1], body.length)];
	const headSource = before.toString('utf8', 0, MAX_HEAD_BYTES) + after.toString('utf8', 0, MAX_HEAD_BYTES);
	if (isNestedTooDeep(headSource)) throw new Failure('too-large', `The feed was not read: ${TOO_DEEP}.`);
	if (root.format === 'rdf' && items.length === 0 && ended && !/channel/i.test(headSource)) {
		throw new Failure('not-a-feed', 'This is an RDF document, but not a feed. Check the URL.');
	}
	const head = headElement(headSource, root, scope);
	const readItem = format.itemReader(head);

	return {
		format: root.format,
		title: format.title(head),
		siteUrl: format.siteUrl(head),
		...findFeedHints(head),
		whole: (closesRoot && !endsInSection) || startTag.endsWith('/>'),
		errors: damaged > 0 ? [`${countOf(damaged, 'item')} could not be read: the XML is broken.`] : [],
		rawItems: items.map(([start, end]) => bytes.subarray(start, end)),
		parseItem: withFieldLimits((raw) => {
			const element = itemElement(raw, head.scope);
			const item = readItem(element);
			if (context.extraFields.length > 0) item.extra = extraElements(element, context.extraFields);
			return item;
		}),
	};
}
