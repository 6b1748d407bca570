import { unescape } from 'node:querystring';
import { comparable, parseHttpUrl, withoutParameters } from '../urls/urls';
import { fold, UNSPACED, WORD_CHARACTER } from './rules/words';

/** Texts that are equal for two copies of one story. Null where there is too little to tell by. */
export interface StoryKeys {
	link: string | null;
	title: string | null;
}

const MAX_LINK = 2048;
const MAX_TITLE = 1000;
const MAX_FEED_TITLE = 200;
const MIN_WORDS = 5;

const EDITION_HOST = /^(?:(?:www\d?|m|mobile|amp)\.)+(?=[^.]+\.)|(?<=^[a-z]{2}\.)m\.(?=[^.]+\.)/;
const AMP_CACHE = /^https?:\/\/(?:[\w-]+\.cdn\.ampproject\.org\/[cv]|(?:www\.)?google\.com\/amp)\/(?:s\/)?/i;
const AMP_PATH = /^\/amp(?=\/.)|(?<=.)\/amp\/?$|\.amp(?=(?:\.html?)?$)/;
const INDEX_FILE = /\/(?:index|default)\.(?:html?|php|aspx?)$/;
/** These say which edition was asked for, or where the reader came from. */
const EDITION_PARAMETER =
	/^(?:amp(?:=(?:1|true)?)?|output(?:type)?=amp|m=[01]|(?:ref|src|source|from|via|partner|emc|cmp|feed)=[\w.-]*(?:rss|feed|atom|twitter|facebook|newsletter|homepage)[\w.-]*|rss(?:=(?:1|true|yes)?)?)$/i;
const TRACKING_FRAGMENT =
	/^#(?:(?:utm_\w+|xtor|ref|ns_\w+)=.*|\.\w+|:~:.*|rss|feed|comments|respond|top|more(?:-\d+)?)?$/i;
const HOME_PATH = /^(?:\/[a-z]{2}(?:[-_][a-z]{2})?|\/(?:home|blog|news))?$/i;

function linkKey(url: URL): string | null {
	const path = unescape(url.pathname).replace(AMP_PATH, '').replace(INDEX_FILE, '').replace(/\/$/, '');
	const address = withoutParameters(comparable(`http://${url.search}`), (pair) =>
		EDITION_PARAMETER.test(pair),
	);
	const query = address
		.slice(1)
		.split('&')
		.map((pair) => unescape(pair.replaceAll('+', ' ')))
		.sort()
		.join('&');
	// Any other fragment may be all that tells the entries of a changelog apart.
	const fragment = TRACKING_FRAGMENT.test(url.hash) ? '' : unescape(url.hash);
	if (HOME_PATH.test(path) && !query && !fragment) return null;
	return `${url.host.replace(EDITION_HOST, '')}${path}${query && `?${query}`}${fragment}`;
}

/** "C", "C++" and "C#" are three words. */
const TITLE_WORD = new RegExp(`[${UNSPACED}]|${WORD_CHARACTER}+(?:\\+\\+?|#)?`, 'gv');
/** "U.S." is "US", and "won't" is "wont". The mark comes first, since looking behind every letter is slow. */
const MARK_IN_WORD = /'(?<=\p{L}')(?=\p{L})|\.(?<=(?<!\p{L})\p{L}\.)(?=\p{L}(?!\p{L}))/gu;
/** How much of a word one character is, in scripts that don't part their words. */
const WORD_SHARES: [script: RegExp, share: number][] = [
	[/^\p{sc=Han}/u, 1 / 2],
	[/^[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]/u, 1 / 3],
	[new RegExp(`^[${UNSPACED}]`, 'u'), 1 / 4],
];

const SUFFIX = /(\s(?:[-–—|·•»]|::|--)\s|｜)((?:(?!\s[-–—|·•»]\s)[^｜]){2,60})$|\s(\()([^()]{2,40})\)$/;
/** These put the name of each story's outlet after its title. */
const AGGREGATOR = /^Google Alert|\bGoogle (?:News|Actualités|Noticias|Notícias|ニュース)/i;
const INSTALMENT =
	/\d|\b(?:part|pt|episode|ep|chapter|season|vol|volume|day|week|round|teil|folge|partie|parte|update)\b/i;
const NAME = /^[^\p{Ll}]\S*(?: (?:[^\p{Ll}]\S*|of|the|and|de)){0,4}$/u;
const DOMAIN = /^(?:[\w-]+\.)+(?:com|org|net|news|co\.[a-z]{2}|de|fr|io)$/i;
/** What outlets are called, and the agencies whose stories others carry. */
const OUTLET_WORD =
	/\b(?:news|times|post|journal|herald|tribune|gazette|chronicle|observer|guardian|telegraph|daily|magazine|press|wire|newswire|blog|radio|zeitung|reuters|bloomberg|ap|afp|dpa|bbc|cnn|cnbc|npr)\b|新聞|新闻|ニュース|日报|뉴스/i;

function wordsIn(text: string): string[] {
	return fold(text).replace(MARK_IN_WORD, '').match(TITLE_WORD) ?? [];
}

function isLongEnough(words: string[]): boolean {
	const share = (word: string): number => WORD_SHARES.find(([script]) => script.test(word))?.[1] ?? 1;
	let count = 0;
	return words.some((word) => (count += share(word)) >= MIN_WORDS);
}

interface Origin {
	feedTitle: string;
	host: string;
}

function isOwnName(suffix: string, { feedTitle, host }: Origin): boolean {
	const nameOf = (text: string): string => `${wordsIn(text).join(' ').replace(/^the /, '')} `;
	const name = nameOf(suffix);
	const labels = host
		.replaceAll('-', '')
		.replace(/(?:^|\.)the/, '.')
		.split('.')
		.slice(0, -1);
	return nameOf(feedTitle).startsWith(name) || labels.includes(name.replaceAll(' ', ''));
}

/** It takes evidence: "… - Berlin" and "… - London" are two stories, and to merge them would lose one. */
function isOutlet(separator: string, suffix: string, origin: Origin): boolean {
	if (DOMAIN.test(suffix) || isOwnName(suffix, origin)) return true;
	if (INSTALMENT.test(suffix) || !NAME.test(suffix)) return false;
	// Sites put a bar before their name, where writers put a dash.
	return (
		/[|｜]/.test(separator) ||
		OUTLET_WORD.test(suffix) ||
		/^The \S+$|^\p{Lu}\p{Ll}{2,}\p{Lu}\p{Ll}{2,}$/u.test(suffix)
	);
}

function withoutOutlet(title: string, origin: Origin, isFromAggregator: boolean): string {
	const match = SUFFIX.exec(title);
	if (!match) return title;
	const [separator, suffix] = match.slice(1).filter(Boolean);
	const isAdded = (isFromAggregator && separator === ' - ') || isOutlet(separator, suffix.trim(), origin);
	// An outlet's own suffix may come before the aggregator's, or its section before its name.
	return isAdded ? withoutOutlet(title.slice(0, match.index), origin, false) : title;
}

function titleKey(title: string, origin: Origin): string | null {
	const isFromAggregator = origin.host === 'news.google.com' || AGGREGATOR.test(origin.feedTitle);
	const words = wordsIn(withoutOutlet(title, origin, isFromAggregator));
	return isLongEnough(words) ? words.join(' ') : null;
}

export function storyKeys(
	{ title, link }: { title: string | null; link: string | null },
	feedTitle: string | null,
): StoryKeys {
	const url = link && link.length <= MAX_LINK ? parseHttpUrl(link.replace(AMP_CACHE, 'https://')) : null;
	const origin = { feedTitle: (feedTitle ?? '').slice(0, MAX_FEED_TITLE), host: url?.hostname ?? '' };
	return {
		link: url && linkKey(url),
		title: title && title.length <= MAX_TITLE ? titleKey(title, origin) : null,
	};
}
