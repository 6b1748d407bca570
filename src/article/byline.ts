import { closest, type PageElement, type PageText } from '../html/tree';
import type { Declarations } from './declarations';
import { firstValid, type Maybe } from './first-valid';
import { LINE_SIZE } from './layout';
import type { Paragraph } from './paragraphs';
import { nameOf } from './roles';
import { partedText, type Surroundings } from './surroundings';

const MAX_BYLINE_LENGTH = 200;
const MAX_BYLINE_ELEMENTS = 30;
const AUTHOR_PAGE = /\/(?:authors?|autor(?:en|in)?)\/./;
const AUTHOR_TAGS = [
	'citation_author',
	'author',
	'article:author',
	'dc.creator',
	'dcterms.creator',
	'parsely-author',
	'sailthru.author',
	'byl',
	'og:article:author',
	'article:author_name',
];
const PICTURE = /©|\b(?:photo|foto|image|picture|bild|illustration)/i;
const BYLINE_NAME = /by-?line|author|autor|auteur|writer|verfasser/i;

const BY = 'by|von|vom|par|por|di|door|av|af|przez';
const VERB =
	'written|posted|published|article|story|words|text|geschrieben|verfasst|veröffentlicht|eingestellt|gepostet|erstellt|' +
	'(?:ein|eine) \\p{L}+|publié|écrit|posté|rédigé|escrito|publicado|scritto';
const ROLE = '(?:authors?|autor(?:in|en|innen|a|e)?|auteure?|verfasser(?:in)?|text|tekst|автор)\\s?:';
/** The words that announce an author, at the start of a line or after its date or another part. */
const ANNOUNCEMENT = new RegExp(
	`(?:^|[\\t|·•/–—]|\\d(?: ?[ap]m| uhr)?[,.]?|\\s(?=(?:${VERB}) ))\\s?(?:(?:(?:${VERB})\\s)?(?:${BY})(?:\\s?:|\\s)|${ROLE})\\s*`,
	'iu',
);
/** Spares most lines the long pattern. */
const MAY_ANNOUNCE = new RegExp(`:|(?:${BY})\\s`, 'i');
const AUTHOR_LABEL = new RegExp(
	`^(?:(?:(?:${VERB}) )?(?:${BY})|(?:about the |über (?:den|die) )?(?:author|autor(?:in)?)):?$`,
	'iu',
);
const BARE_LABEL = new RegExp(
	`^(?:(?:${VERB}|${BY}|on|am|the|about|über|den|die|authors?|autor(?:in|en)?|auteur)(?:[ :]+|$)){1,4}$`,
	'iu',
);

const NAME_WORD = "\\p{Lu}(?:[\\p{L}\\p{M}'’-]{1,30}|\\.|(?= \\p{Lu}))";
const FULL_NAME = `(?:(?:Prof|Dr)\\. ){0,2}${NAME_WORD}(?: (?:(?:van|von|de|der|den|del|da|di|la|le|zu) ){0,2}${NAME_WORD}){1,3}`;
const FULL_NAMES = new RegExp(
	`^${FULL_NAME}(?:\\s?(?:,|&|/|\\s(?:and|und|et|y|e)\\s)\\s?${FULL_NAME}){0,9}`,
	'u',
);
/** Where a byline goes on to its date, section or comments. */
const NAME_END = /\t|\s[|·•/–—@-]\s|,?\s(?:on|am|um|at|in|le)\s|,?\s\d/;
const ORGANISATION =
	/www\.|https?:|\w\.(?:com|org|net|de|at|ch|fr|pl|eu)\b|\b(?:GmbH|AG|Inc|Ltd|LLC)\b|\be\. ?V\./;

const PRESS_WORD =
	/\b(?:the|news|times|post|daily|weekly|gazette|herald|journal|magazine?|blog|media|online|press)\b|zeitung/i;

const isFullName = (text: string): boolean => FULL_NAMES.exec(text)?.[0] === text;
const lettersOf = (text: Maybe): string => text?.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') ?? '';

function ifName(text: string): string | null {
	const name = text.replace(/\s+/g, ' ').replace(/^[\s:]+|[\s,|:]+$/g, '');
	const isName = name.length <= MAX_BYLINE_LENGTH && /\p{L}/u.test(name) && !/^https?:|^\S+@\S+$/.test(name);
	return isName && !BARE_LABEL.test(name) ? name : null;
}

/** The names with which a text begins. A blog's author may have only a nickname. */
function leadingNames(text: string): string | null {
	const nickname = text.split(NAME_END)[0];
	return ifName(
		FULL_NAMES.exec(text)?.[0] ?? (nickname.split(' ').length <= 3 && !/^\d/.test(nickname) ? nickname : ''),
	);
}

function afterAnnouncement(text: string): string | null {
	const match = MAY_ANNOUNCE.test(text) ? ANNOUNCEMENT.exec(text) : null;
	return match && text.slice(match.index + match[0].length);
}

function inWording(line: Paragraph): Maybe {
	if (line.size > 2 * LINE_SIZE || /^h[1-3]$/.test(line.block.tag)) return null;
	const text = partedText(line);
	const rest = afterAnnouncement(text);
	if (!rest || PICTURE.test(text.slice(0, -rest.length))) return null;
	const names = leadingNames(rest);
	// "By Monday the ferry…" is a sentence, and so is "Von Berlin nach Bonn".
	const goesOn = names && /^ (?!(?:on|am|um|at|in|le|for|für) )\p{Ll}/u.test(rest.slice(names.length));
	return goesOn || (names && !isFullName(names) && /^(?:vo[nm]|di|par|por|av) .* /i.test(text))
		? null
		: names;
}

function isAuthorMarkup(element: PageElement): boolean {
	if (element.attributes.size === 0) return false;
	const [rel, itemprop, href] = ['rel', 'itemprop', 'href'].map(
		(name) => element.attributes.get(name)?.slice(0, 200) ?? '',
	);
	return BYLINE_NAME.test(`${rel} ${itemprop} ${nameOf(element)}`) || AUTHOR_PAGE.test(href);
}

function isInAuthorMarkup({ parent }: PageText): boolean {
	// A theme may put the author's name on the element that wraps the whole post.
	const isLarge = ({ index, lastIndex }: PageElement): boolean => lastIndex - index > MAX_BYLINE_ELEMENTS;
	const marked = closest(parent, (element) => isLarge(element) || isAuthorMarkup(element));
	return (
		marked !== null &&
		!isLarge(marked) &&
		!/\b(?:hentry|type-post)\b/.test(nameOf(marked)) &&
		marked.tag !== 'article'
	);
}

function inMarkup(line: Paragraph): Maybe {
	if (line.size > 2 * LINE_SIZE || line.nodes.length > MAX_BYLINE_ELEMENTS) return null;
	const text = partedText({ nodes: line.nodes.filter(isInAuthorMarkup) });
	return text && leadingNames(afterAnnouncement(text) ?? text);
}

/** A label such as "Author" may have a line of its own. */
function underLabel(lines: Paragraph[]): Maybe {
	const named = lines.find(
		(line, position) => line.size < LINE_SIZE && AUTHOR_LABEL.test(lines[position - 1]?.text ?? ''),
	);
	return named && FULL_NAMES.exec(partedText(named))?.[0];
}

/** A line that is nothing but a name, or a name and a date. */
function asSignature(line: Paragraph): Maybe {
	if (line.size > LINE_SIZE || line.linkSize > 0 || /^h\d$/.test(line.block.tag)) return null;
	if (!/\d{4}/.test(line.text)) return null;
	return partedText(line)
		.split(/\t|\s[|·•/–—-]\s/)
		.find((part) => isFullName(part));
}

/** Who wrote the article. A site that declares itself as the author has named nobody. */
export function findByline(
	{ tags, linked }: Declarations,
	{ head, foot, rest }: Surroundings,
	{ siteName, hostname }: { siteName: string | null; hostname: string },
): string | null {
	const publishers = [siteName, linked.siteName].map(lettersOf);
	const hostLabels = hostname.split('.').map(lettersOf);
	const isPublisher = (name: string): boolean =>
		ORGANISATION.test(name) ||
		(publishers.includes(lettersOf(name)) && !(linked.isPersonalSite && isFullName(name))) ||
		(hostLabels.includes(lettersOf(name)) && !isFullName(name));
	const readDeclared = (text: Maybe): string[] => {
		const name = text && ifName(text.replace(/^(?:(?:written |posted )?by|von)\b:? */i, ''));
		return name && !isPublisher(name) ? [name] : [];
	};
	const declared = [
		linked.authors.flatMap(readDeclared).join(', '),
		firstValid(AUTHOR_TAGS, (name) => readDeclared(tags.get(name)).at(0)),
		...(AUTHOR_LABEL.test(tags.get('twitter:label1') ?? '') ? readDeclared(tags.get('twitter:data1')) : []),
	].find((name): name is string => Boolean(name));
	if (declared?.includes(' ')) return declared;

	const shown = [...head, foot]
		.flatMap((zone) => [
			firstValid(zone.lines, inWording),
			firstValid(zone.lines, inMarkup),
			underLabel(zone.lines),
		])
		.filter((name) => typeof name === 'string');
	const others = shown.filter((name) => !isPublisher(name));
	// A site may bear the name of the person who signs its posts.
	const isOwner = (name: string): boolean =>
		isFullName(name) && !ORGANISATION.test(name) && !PRESS_WORD.test(name);
	// A single declared word is often the login of whoever put the article online.
	return (
		others.find((name) => FULL_NAMES.test(name)) ??
		declared ??
		others.at(0) ??
		shown.find(isOwner) ??
		firstValid(rest, (line) => {
			const name = inMarkup(line);
			return name && isFullName(name) && !isPublisher(name) ? name : null;
		}) ??
		firstValid(
			head.flatMap(({ lines }) => lines),
			asSignature,
		)
	);
}
