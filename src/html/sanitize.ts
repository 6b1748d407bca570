import { withoutControls } from '../text/plain-text';
import { contentUrl } from '../urls/urls';
import { shownSource, shownSourceSet } from './images';
import { OpenElements } from './open-elements';
import { type Tag, tagNamed } from './tags';
import { escapeHtml } from './text';
import type { Attributes } from './tokenizer';
import { type HtmlVisitor, walkHtml } from './walk';

const WITHOUT_ATTRIBUTES =
	'b br caption cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i ins kbd li mark p picture pre q s samp small span strike strong sub summary sup table tbody tfoot thead tr tt u ul var';

const ALLOWED = new Map<string, string[]>([
	...WITHOUT_ATTRIBUTES.split(' ').map((name): [string, string[]] => [name, []]),
	['a', ['href', 'title']],
	['abbr', ['title']],
	['audio', ['src', 'controls']],
	['blockquote', ['cite']],
	['img', ['src', 'srcset', 'alt', 'title', 'width', 'height']],
	['ol', ['start']],
	['source', ['src', 'srcset', 'type']],
	['td', ['colspan', 'rowspan']],
	['th', ['colspan', 'rowspan']],
	['time', ['datetime']],
	['video', ['src', 'poster', 'controls', 'width', 'height']],
]);

/** What any element may say of its text. A class is kept only to name the language of code. */
const TEXT_ATTRIBUTES = new Map([
	['dir', /^(?:ltr|rtl|auto)$/i],
	['lang', /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i],
]);
const CODE_LANGUAGE = /(?<!\S)lang(?:uage)?-[\w+#.-]{1,30}(?!\S)/;

/** Elements nested deeper than this lose their tags and keep their text. */
const MAX_DEPTH = 100;

/** A base is copied into each relative URL. What that adds is bounded, and later URLs are left out. */
const growthAllowed = (htmlLength: number): number => Math.min(2048 + 5 * htmlLength, 250_000);
/** Bounds how many URLs are parsed, also where none grows. */
const MIN_URL_COST = 5;

const DIV = tagNamed('div');

/** A block that isn't allowed becomes a `<div>`, or its neighbours' words would run together. A form only wraps. */
function standIn(tag: Tag): Tag | undefined {
	if (ALLOWED.has(tag.name)) return tag;
	return tag.isBlock && tag.name !== 'form' ? DIV : undefined;
}

/** Writes the markup anew from its tokens, so nothing but what is listed here can reach the output. */
export class Sanitizer implements HtmlVisitor {
	done = false;
	private output = '';
	private readonly openElements = new OpenElements(({ name }) => (this.output += `</${name}>`));
	private growthLeft: number;
	private lastImage: string | undefined;
	private inNoscript = false;
	/** A `</p>` that closes nothing still parts the words around it, if no block does. */
	private owesBreak = false;

	constructor(
		private readonly baseUrl: string,
		htmlLength: number,
	) {
		this.growthLeft = growthAllowed(htmlLength);
	}

	open(written: Tag, attributes: Attributes): void {
		if (written.name === 'noscript') this.inNoscript = true;
		const tag = standIn(written);
		if (!tag) return;
		if (tag.gap) this.owesBreak = false;
		this.openElements.closeImpliedBy(tag);
		if (!tag.isVoid) {
			if (this.openElements.depth >= MAX_DEPTH) return;
			this.openElements.open(tag);
		}
		const shown = tag.name === 'img' || tag.name === 'source' ? this.asShown(tag, attributes) : attributes;
		if (shown) this.output += `<${tag.name}${shown.size > 0 ? this.safeAttributes(tag, shown) : ''}>`;
	}

	close(written: Tag): void {
		if (written.name === 'noscript') this.inNoscript = false;
		const tag = standIn(written);
		if (!tag) return;
		const closed = this.openElements.close(tag);
		if (closed ? tag.isBlock : tag.name === 'p') this.owesBreak = !closed;
	}

	text(source: string): void {
		if (this.owesBreak && source.trim()) {
			this.output += '<br>';
			this.owesBreak = false;
		}
		this.output +=
			source.includes('<') || source.includes('>')
				? source.replaceAll('<', '&lt;').replaceAll('>', '&gt;')
				: source;
	}

	finish(): string {
		this.openElements.closeDownTo(0);
		return withoutControls(this.output).trim();
	}

	/** No script will load a lazy image, so it gets its real sources, and its copy for such readers goes. */
	private asShown({ name }: Tag, attributes: Attributes): Attributes | undefined {
		const source = name === 'img' ? shownSource(attributes) : attributes.get('src');
		if (this.inNoscript && source && source === this.lastImage) return undefined;
		this.lastImage = source;
		const shown = new Map(attributes);
		if (source) shown.set('src', source);
		const candidates = shownSourceSet(attributes).flatMap(({ url, size }) => {
			const absolute = this.absolute(url);
			return absolute ? `${absolute} ${size}`.trim() : [];
		});
		if (candidates.length > 0) shown.set('srcset', candidates.join(', '));
		else shown.delete('srcset');
		return shown;
	}

	private safeAttributes(tag: Tag, attributes: Attributes): string {
		let written = '';
		attributes.forEach((value, name) => {
			const safe = this.safeValue(tag, name, value);
			if (safe !== null) written += ` ${name}="${escapeHtml(safe)}"`;
		});
		return written;
	}

	private safeValue(tag: Tag, name: string, value: string): string | null {
		if (name === 'class')
			return tag.name === 'code' || tag.name === 'pre' ? (CODE_LANGUAGE.exec(value)?.[0] ?? null) : null;
		if (!ALLOWED.get(tag.name)?.includes(name)) return TEXT_ATTRIBUTES.get(name)?.test(value) ? value : null;
		if (name === 'href' && /^(?:mailto|tel):[^\s<>]+$/i.test(value)) return value;
		const isUrl = name === 'href' || name === 'src' || name === 'poster' || name === 'cite';
		return isUrl ? this.absolute(value) : value;
	}

	private absolute(written: string): string | null {
		if (this.growthLeft < 0) return null;
		const url = contentUrl(written, this.baseUrl);
		this.growthLeft -= Math.max(MIN_URL_COST, (url ?? this.baseUrl).length - written.length);
		return url;
	}
}

/** Allow-listed, balanced HTML whose URLs are absolute. */
export function sanitizeHtml(html: string, baseUrl: string): string {
	const sanitizer = new Sanitizer(baseUrl, html.length);
	walkHtml(html, sanitizer);
	return sanitizer.finish();
}
