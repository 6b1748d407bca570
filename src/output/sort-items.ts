import type { OutputOptions } from '../model/options';
import type { ItemRow } from '../model/rows';

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** `feeds` holds each feed's rows, in input order. Undated rows follow the dated ones either way. */
export function sortItems(feeds: ItemRow[][], sort: OutputOptions['sort']): ItemRow[] {
	const direction = sort === 'oldestFirst' ? 1 : -1;
	// Within a feed, position stands in for a date that is missing or shared.
	const rows = feeds.flatMap((feed) => feed.toSorted((a, b) => (b.position - a.position) * direction));
	if (sort === 'feed') return rows;
	return rows.sort(
		(a, b) =>
			Number(!a.publishedAt) - Number(!b.publishedAt) ||
			compareText(a.publishedAt ?? a.firstSeenAt ?? '', b.publishedAt ?? b.firstSeenAt ?? '') * direction,
	);
}
