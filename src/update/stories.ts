import { storyAddress, storyHashOfFormat1 } from '../history/format-1';
import type { ExtractedArticle } from '../model/article';
import type { FeedItem } from '../model/feed';
import type { Filter, StoryHashes } from '../model/read';
import type { Story } from '../model/record';
import { numberHash } from '../text/hash';
import { HOUR, SECOND } from '../time/units';
import type { Arrival } from './plan';
import { storyKeys } from './story-keys';

const MAX_STORIES = 50_000;
const SAME_TITLE_SECS = (48 * HOUR) / SECOND;

const hashOf = (kind: string, text: string | null): number => (text ? numberHash(`${kind}\n${text}`, 6) : 0);

export function storyHashes(item: FeedItem, feedTitle: string | null): StoryHashes {
	const { link, title } = storyKeys(item, feedTitle);
	const ofFormat1 = storyHashOfFormat1(item.title, item.originalLink ?? item.link);
	return { link: hashOf('link', link), title: hashOf('title', title), ofFormat1 };
}

/** What an arrival is noted by, if it is kept. */
export function storiesOf({ entry, sharesLink, sharesTitle }: Arrival, feedId: number, now: number): Story[] {
	const { link = 0, title = 0 } = entry.story ?? {};
	const stories = [
		{ hash: sharesLink ? 0 : link, feedId, metAt: 0, date: 0 },
		{ hash: sharesTitle ? 0 : title, feedId, metAt: Math.floor(now / SECOND), date: entry.print.date },
	];
	return stories.filter(({ hash }) => hash > 0);
}

/** An article is a duplicate in its own feed too: a page with two addresses. */
export function articleStory(
	title: string | null,
	url: string,
	{ canonicalUrl, text }: ExtractedArticle,
): Story {
	const hash = hashOf('article', `${title ?? ''}\n${storyAddress(canonicalUrl ?? url)}\n${text}`);
	return { hash, feedId: 0, metAt: 0, date: 0 };
}

const areNear = (a: number, b: number): boolean => !a || !b || Math.abs(a - b) <= SAME_TITLE_SECS;

/** Stories that have been output, each with whatever carried it. */
export class Stories<Carrier> {
	private readonly byHash = new Map<number, [Story, Carrier]>();

	get isEmpty(): boolean {
		return this.byHash.size === 0;
	}

	add(stories: Story[], carrier: Carrier): this {
		for (const story of stories) this.byHash.set(story.hash, [story, carrier]);
		return this;
	}

	/** What carried one of these stories in another feed. */
	find(stories: Story[]): Carrier | undefined {
		for (const story of stories) {
			const [known, carrier] = this.byHash.get(story.hash) ?? [];
			if (!known || (known.feedId > 0 && known.feedId === story.feedId)) continue;
			if (areNear(known.metAt, story.metAt) && areNear(known.date, story.date)) return carrier;
		}
		return undefined;
	}
}

/** Where rows have rules of their own, a story that one client was sent is still news to the others. */
export function toldTo(stories: Story[], filters: Filter[]): Story[] {
	return [...new Set(filters.map(({ audience }) => audience))].flatMap((audience) =>
		stories.map((story) => ({ ...story, hash: hashOf('audience', `${story.hash}\n${audience}`) })),
	);
}

/** The rows that want an arrival, less those that had its story from another feed in an earlier run. */
export function rowsNotTold(known: Stories<true>, arrival: Arrival, feedId: number, now: number): Filter[] {
	const stories = storiesOf(arrival, feedId, now);
	const hash = arrival.sharesLink ? 0 : (arrival.entry.story?.ofFormat1 ?? 0);
	if (known.find([...stories, { hash, feedId, metAt: 0, date: 0 }])) return [];
	return arrival.passedBy.filter((filter) => !known.find(toldTo(stories, [filter])));
}

/** `stories` and the result are oldest first. */
export function withStories(stories: Story[], added: Story[], now: number): Story[] {
	const hashes = new Set(added.map(({ hash }) => hash));
	const kept = stories.filter(({ hash, metAt }) => !hashes.has(hash) && areNear(metAt, now / SECOND));
	return [...kept, ...added].slice(-MAX_STORIES);
}
