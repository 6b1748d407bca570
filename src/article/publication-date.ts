import { leadingText, type PageElement } from '../html/tree';
import { parseDate } from '../time/dates';
import { DAY } from '../time/units';
import type { Declarations } from './declarations';
import { firstValid, type Maybe } from './first-valid';
import { LINE_SIZE, type Layout } from './layout';
import { endsSentence, type Paragraph } from './paragraphs';
import { PUBLISHED_LABEL, UPDATED_LABEL, WRITTEN_DAY } from './phrases';
import { nameOf } from './roles';
import { partedText, type Surroundings, type Zone } from './surroundings';

const PUBLISHED_TAGS = [
	'article:published_time',
	'datepublished',
	'og:published_time',
	'citation_publication_date',
	'citation_date',
	'dc.date.issued',
	'dcterms.issued',
	'parsely-pub-date',
	'pubdate',
	'publishdate',
	'publish-date',
];
const OTHER_PUBLISHED_TAG =
	/pub(?:lish(?:ed)?|lication)?[-_.:]?(?:date|time|at)|date[-_.]?(?:published|created)|[.:](?:published|created)$|creation[-_]?date/;
/** Some systems put the day of the last edit, or of the request, into these. */
const VAGUE_TAG = /(?:^|[.:])date$/;
const MODIFIED_TAG = /modified|updated?[-_]?(?:time|date|at)/;

/** Most pages have only a day in the URL, if that: "/2024/03/04/" or "-20240304-". */
const DAY_IN_URL = /(?<![\da-z])((?:19|20)\d\d)([/_-]?)([01]\d)\2([0-3]\d)(?![\da-z])/i;
const MONTH_IN_URL = /\/((?:19|20)\d\d)\/([01]\d)\//;
const DATE_NAME = /date|datum|publish|posted|time/i;
/** No day is written without them, so most lines are spared the long patterns. */
const YEAR_DIGITS = /\d\d/;
const MAX_CANDIDATES = 20;
const MAX_LAST_LINES = 200;
const DATELINE_LENGTH = 50;
/** Before the web: the date of something that the page tells of. */
const EARLIEST = '1991';

/** The site's language decides what 03/04/2026 means, except for English of no named country. */
function inKnownOrder(day: string, language: string | null): string {
	const match = /^(\d\d?)[-/](\d\d?)[-/](\d{4})$/.exec(day);
	if (!match || !language || /^en$/i.test(language)) return day;
	const [, first, second, year] = match;
	return /^en-us/i.test(language) ? `${second}.${first}.${year}` : `${first}.${second}.${year}`;
}

const labelOf = (element: PageElement): string =>
	`${element.attributes.get('itemprop')?.slice(0, 100)} ${nameOf(element)}`;
const isDateMarkup = (element: PageElement): boolean =>
	element.tag === 'time' || (element.attributes.size > 0 && DATE_NAME.test(labelOf(element)));

/** Reads the dates that a page shows, which may as well be those of events. */
class ShownDates {
	private readonly latest = Date.now() + DAY;
	private readonly month: number;

	constructor(
		urls: string,
		private readonly language: string | null,
	) {
		const match = MONTH_IN_URL.exec(urls);
		this.month = match ? Date.UTC(+match[1], +match[2] - 1, 15) : NaN;
	}

	inZone({ elements, lines }: Zone, ofUpdate = false): string | null {
		return (
			firstValid(elements.filter(isDateMarkup).slice(0, MAX_CANDIDATES), (element) =>
				this.inMarkup(element, ofUpdate),
			) ?? firstValid(lines, (line) => this.inLine(line, ofUpdate))
		);
	}

	inText(text: string): string | null {
		return firstValid(text.slice(0, 300).match(WRITTEN_DAY) ?? [], (day) =>
			this.ifPlausible(parseDate(day) ?? parseDate(inKnownOrder(day, this.language))),
		);
	}

	inMarkup(element: PageElement, ofUpdate: boolean): Maybe {
		const { tag, attributes } = element;
		const name = labelOf(element);
		if (!ofUpdate && /modified|updated/i.test(name) && !/published/i.test(name)) return null;
		const values = ['datetime', 'content', 'title'].map((attribute) => attributes.get(attribute));
		if (tag === 'time' || name.includes('datePublished')) values.push(leadingText(element, 100));
		return firstValid(values, (value) => this.ifPlausible(parseDate(value)) ?? this.inText(value));
	}

	inLine(line: Paragraph, ofUpdate: boolean): Maybe {
		if (line.block.tag === 'h1' || line.size > 4 * LINE_SIZE || !YEAR_DIGITS.test(line.text)) return null;
		const text = partedText(line).replaceAll('\t', ' ');
		const isLabel = line.size <= 2 * LINE_SIZE && !endsSentence(line);
		if (!isLabel && !PUBLISHED_LABEL.test(text.slice(0, DATELINE_LENGTH)) && line.size > LINE_SIZE / 2)
			return null;
		return this.inText(ofUpdate ? text : text.split(UPDATED_LABEL)[0]);
	}

	/** A press release opens with its place and day: "Bonn, 4 March 2024 –". */
	inDateline({ text }: Paragraph): Maybe {
		const [dateline, rest] = text.slice(0, DATELINE_LENGTH + 20).split(/(?<=\d{4})(?: ?[-–—|:)/]|\. )/);
		return rest === undefined ? null : this.inText(dateline);
	}

	private ifPlausible(date: string | null): string | null {
		if (!date || date < EARLIEST) return null;
		const time = Date.parse(date);
		return time > this.latest || Math.abs(time - this.month) > 20 * DAY ? null : date;
	}
}

function inDeclarations(values: Maybe[], shown: ShownDates): Maybe {
	return firstValid(values, (value) => {
		const date = parseDate(value) ?? shown.inText(value);
		// The start of Unix time is a blank.
		return date?.startsWith('1970-01-01') ? null : date;
	});
}

/** The first of the dates, or a later one of the same day that has the time too. */
function mostExact(dates: Maybe[]): Maybe {
	const known = dates.filter((date) => typeof date === 'string');
	const isSameDay = (date: string): boolean => date.slice(0, 10) === known[0].slice(0, 10);
	return known.find((date) => isSameDay(date) && !date.endsWith('T00:00:00.000Z')) ?? known.at(0);
}

/** A date that says what it is counts wherever on the page it stands. */
function inRestOfPage({ page, roles, paragraphs }: Layout, shown: ShownDates): Maybe {
	const marked = page.elements.find(
		({ attributes, index }) =>
			(attributes.has('pubdate') || attributes.get('itemprop') === 'datePublished') &&
			roles[index] !== 'comments',
	);
	const labelled = paragraphs
		.slice(-MAX_LAST_LINES)
		.filter(({ size, text }) => size < LINE_SIZE && (PUBLISHED_LABEL.test(text) || UPDATED_LABEL.test(text)));
	return (marked && shown.inMarkup(marked, false)) ?? firstValid(labelled, ({ text }) => shown.inText(text));
}

/** When the article was published. The day of its last update stands in only if the page has nothing else. */
export function findPublicationDate(
	{ tags, linked }: Declarations,
	layout: Layout,
	{ head, foot }: Surroundings,
	{ urls, language }: { urls: string; language: string | null },
): string | null {
	const shown = new ShownDates(urls, language);
	const tagged = (name: RegExp): Maybe[] =>
		[...tags.keys()]
			.filter((key) => name.test(key))
			.slice(0, MAX_CANDIDATES)
			.map((key) => tags.get(key));
	const day = DAY_IN_URL.exec(urls);
	return (
		inDeclarations([linked.publishedAt, ...PUBLISHED_TAGS.map((name) => tags.get(name))], shown) ??
		mostExact([
			day && shown.inText(`${day[1]}-${day[3]}-${day[4]}`),
			firstValid(head, (zone) => shown.inZone(zone)),
			inDeclarations([...tagged(OTHER_PUBLISHED_TAG), ...tagged(VAGUE_TAG)], shown),
		]) ??
		firstValid(head[0].lines, (line) => shown.inDateline(line)) ??
		shown.inZone(foot) ??
		firstValid([...head, foot], (zone) => shown.inZone(zone, true)) ??
		inDeclarations([linked.modifiedAt, ...tagged(MODIFIED_TAG)], shown) ??
		inRestOfPage(layout, shown) ??
		null
	);
}
