import { visitEach, type PageElement } from '../../html/tree';
import { linkInlinePosts } from './anchors';
import { findDate } from './card-fields';
import { cardAt, cutCards, loneCard, type Card } from './cards';
import { isIndex, isNeverPost, outwardTarget } from './links';
import { boxAt, findBox, holds, lengthOf, split, type Box, type Outline } from './outline';
import { MAX_POSTS, type Listing, type Post } from './post';
import { findFullDate } from './shown-dates';
import { guessedTitle, isVersion, linkTitle, markedTitle, titleAt, type Title } from './titles';

/** A link in an entry's text leads to what the entry mentions, which other entries may mention too. */
function followsWord({ runs }: Outline, { from, to }: Box): boolean {
	const isOnSameLine = from < to && runs[from - 1]?.line === runs[from].line;
	return isOnSameLine && /\p{L}[\p{L}:(]$/u.test(runs[from - 1].text.slice(-3));
}

/** The link that a match is in or has in its title, or that its card has for the post as a whole. */
function findTarget(
	{ outline, location }: Listing,
	match: Box,
	card: Card,
	title: Title | null,
): string | null {
	const own = match.link ?? (title && title.from < title.to ? boxAt(outline, title.from).link : null);
	if (own) return outwardTarget(own, location);
	// A release links to its changes and downloads.
	if (title && isVersion(title.text)) return null;
	const link = findBox(outline, card, (box) => {
		const target = box.link === box && outwardTarget(box, location);
		if (!target || (box.isAside && !match.isAside) || followsWord(outline, box)) return false;
		return !isNeverPost(box, target) && !isIndex(target);
	});
	return link ? outwardTarget(link, location) : null;
}

function findTitle({ outline }: Listing, match: Box, card: Card): Title | null {
	if (match.link === match)
		return markedTitle(outline, match) ?? linkTitle(outline, match) ?? markedTitle(outline, card);
	if (match.heading && match.from < match.to) return titleAt(outline, match, true);
	const isOneField = split(outline, match, 'field').length === 1;
	return (
		markedTitle(outline, match) ??
		(isOneField
			? titleAt(outline, match, false)
			: guessedTitle(outline, match.from < match.to ? match : card))
	);
}

/** A heading may also hold a category, a source or a count of comments. */
function linkedPart(outline: Outline, title: Title): Title {
	for (const { from } of split(outline, title, 'field')) {
		const { link } = boxAt(outline, from);
		const isInside = link && title.from <= link.from && link.to <= title.to;
		if (isInside && lengthOf(outline, link) > lengthOf(outline, title) / 2)
			return titleAt(outline, link, title.isMarked);
	}
	return title;
}

/** Of matches inside each other the outer one is the post, unless it starts with two that are alike. */
function withoutNested(boxes: Box[]): Box[] {
	const matches: Box[] = [];
	for (const [position, box] of boxes.entries()) {
		const [first, second] = boxes.slice(position + 1, position + 3);
		const areAlike = second && first.path === second.path && first.marks.kind === second.marks.kind;
		const isList = areAlike && holds(box, second) && first.from - box.from <= 1;
		const previous = matches.at(-1);
		if (!isList && !(previous && holds(previous, box))) matches.push(box);
	}
	return matches;
}

/** One post for each element that Item Selector matches, be that its card, its heading or its link. */
export async function selectedPosts(listing: Listing, elements: PageElement[]): Promise<Post[]> {
	const { outline } = listing;
	const shown = elements.slice(0, 10 * MAX_POSTS).flatMap(({ index }) => outline.boxOf[index] ?? []);
	const matches = withoutNested(shown).slice(0, MAX_POSTS);
	if (matches.length === 0) return [];
	const [first] = matches;
	const isPart = !!(first.link ?? first.heading);
	const cards =
		matches.length > 1
			? await cutCards(outline, matches)
			: [isPart ? loneCard(outline, first) : cardAt(first)];

	const posts: Post[] = [];
	await visitEach(matches, (start, position) => {
		const card = cards[position];
		const whole = findTitle(listing, start, card);
		const found = whole && linkedPart(outline, whole);
		const target = findTarget(listing, start, card, found);
		if (!found && !target) return;
		const title = found ?? { from: start.from, to: start.from, text: '', isMarked: false };
		const inTitle = findFullDate(title.text);
		const date = findDate(outline, card, title) ?? (inTitle ? { full: inTitle } : null);
		posts.push({ link: target ?? '', title, card, start, date, isInline: !target });
	});
	// A link that posts of different titles share, such as "Download", identifies none of them.
	const titlesByLink = new Map<string, Set<string>>();
	for (const { link, title } of posts)
		titlesByLink.set(link, (titlesByLink.get(link) ?? new Set()).add(title.text));
	for (const post of posts) {
		const isOwn = post.start.link || outline.runs[post.title.from]?.isLinked;
		post.isInline ||= !isOwn && (titlesByLink.get(post.link)?.size ?? 0) > 1;
	}
	await linkInlinePosts(listing, posts);
	return posts;
}
