import { textToHtml } from '../../html/text';
import { visitEach, type Page } from '../../html/tree';
import type { FeedItem } from '../../model/feed';
import { collapseSpace, shorten } from '../../text/plain-text';
import { DAY } from '../../time/units';
import { httpUrl } from '../../urls/urls';
import { markAsides } from './asides';
import { findImage, findSummary, wholeText } from './card-fields';
import { readDeclarations, type DeclaredPost } from './declarations';
import { selectElements } from './item-selector';
import { isSamePage } from './links';
import { findMainList } from './main-list';
import { readOutline } from './outline';
import type { Listing, Post } from './post';
import { selectedPosts } from './selected-posts';
import { dateInPath, dateReader, findFullDate } from './shown-dates';
import { findSubject } from './subject';
import { MAX_TITLE_LENGTH, withoutLeadingDate } from './titles';

export { checkItemSelector } from './item-selector';

type Fields = Omit<DeclaredPost, 'isTyped'>;

/** Each field lists its sources, the most trusted first. */
function fieldsOf({ outline, declared }: Listing, { link, title, card, date, isInline }: Post): Fields {
	const stated = declared.posts.get(link);
	return {
		title:
			(isInline || title.isMarked ? title.text : withoutLeadingDate(title.text)) || (stated?.title ?? null),
		date:
			stated?.date ??
			date?.full ??
			(isInline ? null : dateInPath(link)) ??
			(date ? null : findFullDate(title.text)),
		summary: (isInline ? wholeText : findSummary)(outline, card, title) ?? stated?.summary ?? null,
		image: findImage(outline, card) ?? stated?.image ?? null,
	};
}

/** A page whose list is drawn by a script may still declare it. */
function declaredList({ declared, location }: Listing): [string, Fields][] {
	const posts = [...declared.posts].filter(([, { isTyped, title }]) => isTyped && title);
	const isList =
		posts.length > 1 && !declared.isArticle && !posts.some(([link]) => isSamePage(link, location));
	return isList ? posts : [];
}

async function toItems({ declared }: Listing, posts: Map<string, Fields>, now: number): Promise<FeedItem[]> {
	const { baseUrl, language } = declared;
	const readDate = dateReader(
		[...posts.values()].map(({ date }) => date),
		language,
	);
	const items: FeedItem[] = [];
	await visitEach([...posts], ([link, { title, date, summary, image }]) => {
		const time = date && readDate(date);
		items.push({
			guid: null,
			title: title && shorten(collapseSpace(title), MAX_TITLE_LENGTH),
			link,
			// A day that is yet to come is that of an event or a deadline.
			publishedAt: time && Date.parse(time) <= now + DAY ? time : null,
			updatedAt: null,
			descriptionHtml: summary && textToHtml(summary),
			contentHtml: null,
			baseUrl,
			authors: [],
			categories: [],
			enclosures: [],
			imageUrl: httpUrl(image, baseUrl),
			media: null,
		});
	});
	return items;
}

/** The main list of posts on a page, in page order. It has no items when the page lists nothing. */
export async function findPosts(
	page: Page,
	pageUrl: string,
	{ itemSelector, now }: { itemSelector: string; now: number },
): Promise<{ title: string | null; items: FeedItem[] }> {
	const url = (httpUrl(pageUrl) ?? pageUrl).split('#')[0];
	const declared = await readDeclarations(page, url);
	const outline = await readOutline(page);
	const contentLength = outline.textLength - (await markAsides(outline));
	const location = { url, baseUrl: declared.baseUrl };
	const listing = { outline, declared, contentLength, location, subject: await findSubject(outline) };

	const isSelected = itemSelector.trim() !== '';
	const posts = isSelected
		? await selectedPosts(listing, await selectElements(page, itemSelector))
		: await findMainList(listing);
	const byLink = new Map(posts.length > 0 || isSelected ? [] : declaredList(listing));
	await visitEach(posts, (post) => {
		if (!byLink.get(post.link)?.title) byLink.set(post.link, fieldsOf(listing, post));
	});
	return { title: declared.title, items: await toItems(listing, byLink, now) };
}
