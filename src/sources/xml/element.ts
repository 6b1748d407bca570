import { decodeHTMLStrict } from 'entities/decode';
import { groupBy } from '../../group-by';
import { escapeHtml, withoutExtraEscaping } from '../../html/text';
import { withoutControls } from '../../text/plain-text';
import { httpUrl } from '../../urls/urls';
import { firstOfList } from '../field-limits';
import { canonicalName, type Namespaces, withDeclarations } from './namespaces';
import { type Attributes, type ElementBudget, NO_ATTRIBUTES, parseLevel } from './parse-level';

/** What an element inherits from those around it. */
export interface Scope {
	home: 'rss' | 'atom';
	namespaces: Namespaces;
	/** From `xml:base`, where there is one. */
	base: string | undefined;
	documentUrl: string;
	budget: ElementBudget;
}

const CDATA_START = '<![CDATA[';
const SECTIONS = /<!\[CDATA\[([^]*?)(?:\]\]>|$)|<!--[^]*?(?:-->|$)/;
const TAG = /<\/?[a-z][^<>]*>/i;
const NONE: readonly XmlElement[] = [];

const nameOf = (element: XmlElement): string => element.name;
const decode = (text: string): string => (text.includes('&') ? decodeHTMLStrict(text) : text);

/** In HTML a CDATA section is a comment, which would hide what its publisher meant to show. */
function withoutCdataMarks(text: string): string {
	if (!text.startsWith(CDATA_START) && !text.includes(']]>')) return text;
	return text.replace(/<!\[CDATA\[([^]*?)(?:\]\]>|$)/g, '$1').trim();
}

/** Character data at even places, CDATA at odd ones. */
function splitSections(source: string): string[] {
	const start = source.indexOf('<');
	const end = source.startsWith(CDATA_START, start) ? source.indexOf(']]>', start) : -1;
	if (end < 0 || source.includes('<', end)) return source.split(SECTIONS);
	// Space around it would be trimmed anyway, and joining it on would copy the whole section.
	return [
		source.slice(0, start).trimStart(),
		source.slice(start + CDATA_START.length, end),
		source.slice(end + 3).trimEnd(),
	];
}

export class XmlElement {
	/** In lower case, with our own prefix for its namespace. */
	readonly name: string;
	readonly scope: Scope;
	private splitSource: string[] | undefined;
	private parsedChildren: XmlElement[] | undefined;
	private childrenByName: Map<string, XmlElement[]> | undefined;

	constructor(
		readonly tag: string,
		readonly attributes: Attributes,
		readonly source: string,
		outer: Scope,
	) {
		this.scope = attributes === NO_ATTRIBUTES ? outer : this.narrow(outer);
		this.name = canonicalName(tag, this.scope.namespaces);
	}

	static parseAll(xml: string, scope: Scope): XmlElement[] {
		return parseLevel(
			xml,
			scope.budget,
			(tag, attributes, source) => new XmlElement(tag, attributes, source, scope),
		);
	}

	/** The element that `startTag` opens, holding `source`. */
	static opened(startTag: string, source: string, scope: Scope): XmlElement {
		const isBare = !startTag.includes('=');
		const empty = isBare ? undefined : XmlElement.parseAll(startTag.replace(/\/?>$/, '/>'), scope)[0];
		const tag = /[^<\s/>]+/.exec(startTag)?.[0] ?? '';
		return new XmlElement(tag, empty?.attributes ?? NO_ATTRIBUTES, source, scope);
	}

	get children(): XmlElement[] {
		return (this.parsedChildren ??= this.source.includes('<')
			? XmlElement.parseAll(this.source, this.scope)
			: []);
	}

	all(name: string): readonly XmlElement[] {
		const found = this.named(name);
		return found ? firstOfList(found) : NONE;
	}

	/** The first value that `read` finds in a child with one of these names, tried in order. */
	first<T>(names: string[], read: (child: XmlElement) => T | null | undefined): T | null {
		for (const name of names) {
			const found = this.named(name);
			if (!found) continue;
			for (const child of firstOfList(found)) {
				const value = read(child);
				if (value !== null && value !== undefined && value !== '') return value;
			}
		}
		return null;
	}

	attribute(name: string): string | undefined {
		const written = this.attributes.get(name);
		return written && decode(written);
	}

	/** RDF's attributes carry whichever prefix the feed chose, or none. */
	attributeWithAnyPrefix(name: string): string | undefined {
		for (const written of this.attributes.keys())
			if (written.slice(written.indexOf(':') + 1) === name) return this.attribute(written);
		return undefined;
	}

	/** The content as XML defines it. Tags within it stay as written. */
	get literalText(): string {
		return withoutControls(this.joinSections(decode)).trim();
	}

	/** The content as text, less a CDATA section's marks where they were escaped along with it. */
	get text(): string {
		const text = this.literalText;
		return text.startsWith(CDATA_START) && text.endsWith(']]>') ? withoutCdataMarks(text) : text;
	}

	/** The content as HTML, whether it was escaped, in CDATA or written as it is. */
	get html(): string {
		return this.hasMarkup
			? this.joinSections(String).trim()
			: withoutExtraEscaping(withoutCdataMarks(this.joinSections(decode).trim()));
	}

	/** The content as HTML, where the publisher has declared it to be markup. */
	get xhtml(): string {
		return this.hasMarkup ? this.joinSections(String, escapeHtml).trim() : this.joinSections(decode).trim();
	}

	get hasMarkup(): boolean {
		return (
			this.source.includes('<') &&
			this.sections.some((section, index) => index % 2 === 0 && TAG.test(section))
		);
	}

	get baseUrl(): string {
		return this.scope.base ?? this.scope.documentUrl;
	}

	private get sections(): string[] {
		return (this.splitSource ??= splitSections(this.source));
	}

	private named(name: string): XmlElement[] | undefined {
		return (this.childrenByName ??= groupBy(this.children, nameOf)).get(name);
	}

	private joinSections(outside: (text: string) => string, inside: (text: string) => string = String): string {
		if (!this.source.includes('<')) return outside(this.source);
		let joined = '';
		this.sections.forEach((section, index) => {
			if (section) joined += index % 2 === 0 ? outside(section) : inside(section);
		});
		return joined;
	}

	private narrow(outer: Scope): Scope {
		const namespaces = withDeclarations(outer.namespaces, this.attributes, outer.home);
		const base = httpUrl(this.attribute('xml:base'), outer.base ?? outer.documentUrl) ?? outer.base;
		return namespaces === outer.namespaces && base === outer.base ? outer : { ...outer, namespaces, base };
	}
}
