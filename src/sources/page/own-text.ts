import { visitEach } from '../../html/tree';
import { areReleases, isDated } from './likeness';
import {
	asFolder,
	builtLike,
	folderOf,
	hasSlug,
	isHome,
	isIndex,
	isInStandingFolder,
	isStandingPage,
	lastSegmentOf,
	namesPosts,
	pathOf,
} from './links';
import { boxAt, lengthOf, textOf, type Box } from './outline';
import { shareOf, type Listing, type Post } from './post';
import { findFullDate } from './shown-dates';
import { isAnnounced, isUnderSubject } from './subject';
import { MAX_TITLE_LENGTH, wordCount } from './titles';

/** A shorter run of text is a label or a caption. */
const MIN_PROSE_LENGTH = 50;
/** How long an introduction to a list may be, by the number of signs that the page is an article. */
const MAX_INTRODUCTION = [2500, 900, 300, -1];
const MAX_HEADLINES_TRIED = 20;
/** An article's number or date. */
const NUMBERED = /[-_/=]\d{5}|\/\d{4}\/\d\d\/./;
const NOT_FOUND = /^(?:error )?404\W*$|page (?:was )?not found|^not found/i;

/** The page has a headline of its own: a sentence, and the one in its `<title>`. */
function hasHeadline({ outline, declared }: Listing, headings: Box[]): boolean {
	const wordsOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, '');
	const pageTitle = wordsOf(declared.title ?? '');
	return headings.slice(0, MAX_HEADLINES_TRIED).some((heading) => {
		const text = textOf(outline, heading, MAX_TITLE_LENGTH);
		return wordCount(text) >= 5 && pageTitle.includes(wordsOf(text).slice(0, 30));
	});
}

/** A date stands by the page's own heading, and not on a card. */
function hasDateline({ outline, subject }: Listing, [{ card }]: Post[]): boolean {
	if (!subject) return false;
	const end = card.from >= subject.to ? Math.min(subject.to + 6, card.from - 2) : subject.to + 6;
	return outline.runs
		.slice(Math.max(0, subject.from - 2), Math.max(0, end))
		.some(({ text }) => text.length <= 60 && findFullDate(text));
}

/** The page's address is built like those of the posts, so it may be one of them. */
function isAmong({ location: { url } }: Listing, posts: Post[]): boolean {
	const isAlike = builtLike([url]);
	return !!folderOf(url) && shareOf(posts.slice(0, 30), ({ link }) => isAlike(link)) > 0.5;
}

/** An about, contact, product or help page shows posts only in passing. */
function isStanding(listing: Listing, posts: Post[]): boolean {
	const {
		outline,
		location: { url },
		subject,
	} = listing;
	if (subject && NOT_FOUND.test(textOf(outline, subject, 60))) return true;
	if (areReleases(posts) || isAnnounced(listing, posts)) return false;
	if (isIndex(url) || namesPosts(url.split('?')[1] ?? '')) return false;
	if (isStandingPage(url)) return true;
	if (!isInStandingFolder(asFolder(url)) || namesPosts(pathOf(url))) return false;
	if (shareOf(posts, isDated) < 0.5 || posts[0].isInline) return true;
	const length = posts.reduce((sum, { card }) => sum + lengthOf(outline, card), 0);
	const fillsPage = posts.length > 4 && length > 0.6 * listing.contentLength;
	return !fillsPage && !!subject && !isUnderSubject(listing, posts);
}

/** The length of the prose before run `end` that is in no post's card. */
async function proseOutside({ outline }: Listing, posts: Post[], end: number): Promise<number> {
	let length = 0;
	let next = 0;
	await visitEach(outline.runs, ({ text, isLinked }, at) => {
		if (at >= end || text.length < MIN_PROSE_LENGTH || isLinked || boxAt(outline, at).isAside) return;
		while (next < posts.length && posts[next].card.to <= at) next++;
		if (next === posts.length || at < posts[next].card.from) length += text.length;
	});
	return length;
}

/** The page is there for something else, and the list is its sections or what else the site has. */
export async function hasOwnText(listing: Listing, posts: Post[]): Promise<boolean> {
	if (isStanding(listing, posts)) return true;
	const { outline, location, declared } = listing;
	const name = lastSegmentOf(location.url);
	const folder = asFolder(location.url);
	const isDatelined = hasDateline(listing, posts);
	const isListAddress =
		isHome(location.url) ||
		(isIndex(location.url) && !isDatelined && !NUMBERED.test(location.url)) ||
		(namesPosts(name) && name.split(/[-_]/).length <= 4 && !NUMBERED.test(location.url)) ||
		shareOf(posts, ({ link, isInline, date }) => !isInline && date && link.startsWith(folder)) > 0.8;
	const isChangelog = areReleases(posts);
	if (isListAddress && (isChangelog || (posts.length > 1 && shareOf(posts, ({ date }) => date) > 0.8)))
		return false;

	const headings = outline.boxes.filter(({ element: { tag } }) => tag === 'h1' || tag === 'h2');
	const leadsPage = posts.length > 3 && !isDatelined && isUnderSubject(listing, posts);
	const isNamedList = leadsPage && isAnnounced(listing, posts);
	const signs = isListAddress
		? 0
		: [
				declared.isArticle && !isNamedList,
				(hasSlug(location.url) && !isNamedList) || NUMBERED.test(location.url),
				hasHeadline(listing, headings),
				isDatelined,
				!leadsPage && isAmong(listing, posts),
			].filter(Boolean).length;
	// One link, or dated sections, can be found in most articles.
	const isWeak = posts.length === 1 || (posts[0].isInline && !isChangelog);
	const strictness = isChangelog
		? Math.min(signs, 2)
		: Math.min(signs + (isWeak ? 1 : 0) + (posts.length === 1 ? 1 : 0), 3);
	// What follows a list that opens the page is there for search engines.
	const end = leadsPage && strictness === 0 ? posts[0].card.from : Infinity;
	return (await proseOutside(listing, posts, end)) > MAX_INTRODUCTION[strictness];
}
