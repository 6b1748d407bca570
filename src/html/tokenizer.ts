import { decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { type Tag, tagNamed } from './tags';

/** By lower-case name, with character references decoded. */
export type Attributes = ReadonlyMap<string, string>;

export interface TokenHandler {
	/** Within SVG and MathML, `<title>` and `<style>` hold markup like any other element. */
	readonly inForeignContent?: boolean;
	/** The tag is written from offset `from` up to `to`. */
	startTag(tag: Tag, attributes: Attributes, selfClosing: boolean, from: number, to: number): void;
	endTag(tag: Tag): void;
	/** Character references are not decoded. */
	text(source: string): void;
}

export const NO_ATTRIBUTES: Attributes = new Map();

const MAX_ATTRIBUTES = 100;
/** Longer values are inlined images or data, and are left out. */
const MAX_ATTRIBUTE_LENGTH = 8192;

/**
 * Turns HTML into tags and text. Only htmlparser2's tokenizer is used, because its parser takes quadratic
 * time on deep nesting and on stray end tags.
 */
export class HtmlTokenizer implements TokenizerCallbacks {
	private readonly tokenizer: Tokenizer;
	/** Where in `html` the tokenizer's offsets count from. */
	private origin = 0;
	private tag = tagNamed('p');
	private tagStart = 0;
	private attributes: Map<string, string> | undefined;
	private attributeName = '';
	private attributeValue = '';
	private attributeCount = 0;

	/** A `page` is read as browsers read it. In a `fragment` from a feed, `<script/>` is empty as in XML. */
	constructor(
		private readonly html: string,
		kind: 'page' | 'fragment',
		private readonly handler: TokenHandler,
	) {
		// When it has no references to decode, it skips through text and attribute values.
		this.tokenizer = new Tokenizer(
			{ decodeEntities: false, recognizeSelfClosing: kind === 'fragment' },
			this,
		);
	}

	/** Reads the next piece of the HTML. */
	write(piece: string): void {
		this.tokenizer.write(piece);
	}

	end(): void {
		this.tokenizer.end();
	}

	/** No more tokens come, unless reading is restarted. */
	stop(): void {
		this.tokenizer.pause();
	}

	/** The next piece starts at `offset`, and as ordinary text. */
	restartAt(offset: number): void {
		this.tokenizer.reset();
		this.origin = offset;
	}

	ontext(start: number, end: number): void {
		// A tag that the end of the HTML cuts short comes as text with no start.
		if (start >= 0) this.handler.text(this.slice(start, end));
	}

	onopentagname(start: number, end: number): void {
		this.tag = tagNamed(this.slice(start, end));
		this.tagStart = this.origin + start - 1;
		this.attributes = undefined;
		this.attributeCount = 0;
	}

	onattribname(start: number, end: number): void {
		if (++this.attributeCount <= MAX_ATTRIBUTES) this.attributeName = this.slice(start, end).toLowerCase();
		this.attributeValue = '';
	}

	onattribdata(start: number, end: number): void {
		if (this.attributeValue.length <= MAX_ATTRIBUTE_LENGTH) this.attributeValue += this.slice(start, end);
	}

	onattribend(): void {
		const { attributeName: name, attributeValue: value } = this;
		if (this.attributeCount > MAX_ATTRIBUTES || value.length > MAX_ATTRIBUTE_LENGTH) return;
		if (this.attributes?.has(name)) return;
		(this.attributes ??= new Map()).set(name, value.includes('&') ? decodeHTMLAttribute(value) : value);
	}

	onopentagend(last: number): void {
		this.emitStartTag(false, last);
	}

	onselfclosingtag(last: number): void {
		this.emitStartTag(true, last);
	}

	onclosetag(start: number, end: number): void {
		this.handler.endTag(tagNamed(this.slice(start, end)));
	}

	isInForeignContext(): boolean {
		return this.handler.inForeignContent ?? false;
	}

	onattribentity(): void {}
	oncdata(): void {}
	oncomment(): void {}
	ondeclaration(): void {}
	onend(): void {}
	onprocessinginstruction(): void {}
	ontextentity(): void {}

	private emitStartTag(selfClosing: boolean, last: number): void {
		const { tag, attributes = NO_ATTRIBUTES, tagStart } = this;
		this.handler.startTag(tag, attributes, selfClosing, tagStart, this.origin + last + 1);
	}

	private slice(start: number, end: number): string {
		return this.html.slice(this.origin + start, this.origin + end);
	}
}
