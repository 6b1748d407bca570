import type { FeedItem } from '../model/feed';
import type { MatchBy } from '../model/options';
import type { Fingerprint } from '../model/record';
import type { IdSource } from '../model/rows';
import { WIDTHS } from '../model/seen-list';
import { SECOND } from '../model/time';
import { hexHash, numberHash } from '../text/hash';
import { htmlToLine } from '../text/html-text';
import { comparable } from '../text/urls';

const LAST_SECOND = 2 ** (8 * WIDTHS.date) - 1;

/** An item's words without their markup. For a comic or an episode with none, its picture or file. */
function textOf({ descriptionHtml, contentHtml, enclosures, imageUrl }: FeedItem): string {
	const content = htmlToLine(contentHtml ?? '');
	const description = descriptionHtml === contentHtml ? content : htmlToLine(descriptionHtml ?? '');
	const words = content === description ? content : `${description} ${content}`.trim();
	return words || (contentHtml ?? descriptionHtml ?? enclosures[0]?.url ?? imageUrl ?? '');
}

export function itemIdOf(item: FeedItem): { itemId: string; idSource: IdSource } {
	if (item.guid) return { itemId: item.guid, idSource: 'guid' };
	if (item.link) return { itemId: item.link, idSource: 'link' };
	const { title, publishedAt } = item;
	const text = title && publishedAt ? '' : textOf(item);
	return { itemId: hexHash(`${title ?? ''}\n${publishedAt ?? ''}\n${text}`, 32), idSource: 'hash' };
}

export function rawHash(raw: Buffer): number {
	return numberHash(raw, WIDTHS.raw);
}

/** `lasting` is false when the print only has to tell items of one document apart, which needs less. */
export function fingerprint(item: FeedItem, raw: number, matchBy: MatchBy, lasting: boolean): Fingerprint {
	const hash = (value: string | null, bytes: number): number => (value ? numberHash(value, bytes) : 0);
	const { itemId } = itemIdOf(item);
	const seconds = Math.floor(Date.parse(item.publishedAt ?? '') / SECOND);
	const needsText = lasting || !(item.title && item.publishedAt && item.link);
	return {
		id: hash(matchBy === 'id' ? itemId : comparable(itemId), WIDTHS.id),
		raw,
		link: hash(item.link && comparable(item.link), WIDTHS.link),
		title: hash(item.title, WIDTHS.title),
		text: needsText ? hash(textOf(item), WIDTHS.text) : 0,
		date: Number.isNaN(seconds) ? 0 : Math.min(Math.max(seconds, 1), LAST_SECOND),
	};
}

/** The link, unless it is the ID over again. The shorter hash is the start of the longer one. */
export function ownLink(print: Fingerprint): number {
	return print.link === Math.floor(print.id / 256 ** (WIDTHS.id - WIDTHS.link)) ? 0 : print.link;
}

/** Equal for an item that is listed twice, or seen again with the same link, title and date. */
export function versionKey({ id, link, title, date, text }: Fingerprint): string {
	return `${id} ${link} ${title} ${date} ${link && title && date ? 0 : text}`;
}
