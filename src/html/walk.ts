import { flatCopy } from '../text/flat-copy';
import { type Tag, tagSet } from './tags';
import { type Attributes, HtmlTokenizer, type TokenHandler } from './tokenizer';

export interface HtmlVisitor {
	open(tag: Tag, attributes: Attributes): void;
	close?(tag: Tag): void;
	/** Character references are not decoded. */
	text?(source: string): void;
	/** A visitor that needs no more sets it, and the walk ends when all have. */
	done?: boolean;
}

// A walk can't pause, so these bound how long it holds the event loop. The rest gives way to an ellipsis.
const MAX_LENGTH = 10_000_000;
const MAX_ELEMENTS = 50_000;
const MAX_ATTRIBUTES = 200_000;
const MAX_TEXT_LENGTH = 1_000_000;

/** After these the tokenizer sees no tag but their own end tag. */
const RAW_TEXT = tagSet('iframe noembed noframes plaintext script style textarea title xmp');
const CODE = /[^<{=(]{0,100}(?:[{=]|(?<=[\w$])\()/y;
const CALLED_A_TAG = / (?:tag|element)s?\b/y;

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
	pattern.lastIndex = offset;
	return pattern.test(text);
}

function isBare(attributes: Attributes): boolean {
	for (const value of attributes.values()) if (value) return false;
	return true;
}

/** Builds no tree, so time is linear however the markup is nested or damaged. */
class Walk implements TokenHandler {
	private readonly tokenizer: HtmlTokenizer;
	private hiddenBy: Tag | undefined;
	private closedNames: Set<string> | undefined;
	private restartAt: number | undefined;
	private elementsLeft = MAX_ELEMENTS;
	private attributesLeft = MAX_ATTRIBUTES;
	private textLeft = MAX_TEXT_LENGTH;

	constructor(
		private readonly html: string,
		private readonly visitor: HtmlVisitor,
	) {
		this.tokenizer = new HtmlTokenizer(html, 'fragment', this);
	}

	run(): void {
		this.tokenizer.write(flatCopy(this.html.slice(0, MAX_LENGTH)));
		for (let from = this.restartAt; from !== undefined && !this.isOver; from = this.restartAt) {
			this.restartAt = undefined;
			this.tokenizer.restartAt(from);
			this.tokenizer.write(this.html.slice(from, MAX_LENGTH));
		}
		this.tokenizer.end();
		if (this.isSpent || this.html.length > MAX_LENGTH) this.visitor.text?.('…');
	}

	text(source: string): void {
		if (this.hiddenBy) return;
		const fits = source.length <= this.textLeft;
		this.visitor.text?.(fits ? source : source.slice(0, this.textLeft).replace(/[\ud800-\udbff]$/, ''));
		this.textLeft -= source.length;
		if (this.isOver) this.tokenizer.stop();
	}

	startTag(tag: Tag, attributes: Attributes, selfClosing: boolean, from: number, to: number): void {
		this.elementsLeft--;
		this.attributesLeft -= attributes.size;
		if (this.isSpent) return this.tokenizer.stop();
		if (this.hiddenBy) return;
		if (selfClosing) this.emptyElement(tag, attributes);
		else if (tag.isHidden) this.startHidden(tag, attributes, from, to);
		else if (this.isProse(tag, attributes, from, to)) {
			this.text(this.html.slice(from, to));
			this.leaveRawText(tag, to);
		} else this.visitor.open(tag, attributes);
		if (this.isOver) this.tokenizer.stop();
	}

	endTag(tag: Tag): void {
		if (this.hiddenBy === tag) this.hiddenBy = undefined;
		if (!this.hiddenBy) this.visitor.close?.(tag);
	}

	private get isSpent(): boolean {
		return this.elementsLeft < 0 || this.attributesLeft < 0 || this.textLeft < 0;
	}

	private get isOver(): boolean {
		return this.visitor.done === true || this.isSpent;
	}

	private emptyElement(tag: Tag, attributes: Attributes): void {
		this.visitor.open(tag, attributes);
		this.visitor.close?.(tag);
	}

	/** One that never ends would hide all that follows. That is right only for a script or style that was cut. */
	private startHidden(tag: Tag, attributes: Attributes, from: number, to: number): void {
		const nextOfItsName = new RegExp(`<(/?)${tag.name}[\\s/>]`, 'gi');
		nextOfItsName.lastIndex = to;
		const next = nextOfItsName.exec(this.html);
		const holdsCode = (tag.name === 'script' || tag.name === 'style') && matchesAt(CODE, this.html, to);
		const holdsItsLike = next !== null && tag.name === 'svg' && !isBare(attributes);
		if (next?.[1] || holdsCode || holdsItsLike) {
			this.hiddenBy = tag;
			return this.visitor.open(tag, attributes);
		}
		if (isBare(attributes)) this.text(this.html.slice(from, to));
		else this.emptyElement(tag, attributes);
		this.leaveRawText(tag, to);
	}

	private leaveRawText({ name }: Tag, offset: number): void {
		if (!RAW_TEXT.has(name)) return;
		this.restartAt = offset;
		this.tokenizer.stop();
	}

	/** `Vec<T>`, `<kim@a.example>` and "the <table> tag" are text that a publisher forgot to escape. */
	private isProse({ name, isKnown }: Tag, attributes: Attributes, from: number, to: number): boolean {
		const { html } = this;
		if (isKnown && !(html[from - 1] === ' ' && matchesAt(CALLED_A_TAG, html, to))) return false;
		if (name.includes('="') || !isBare(attributes)) return false;
		if (isKnown) return true;
		this.closedNames ??= new Set(html.match(/(?<=<\/)[\w:.-]+/g)?.map((closed) => closed.toLowerCase()));
		return !this.closedNames.has(name);
	}
}

/** Passes each token on to the visitors that still want it. */
class Visitors implements HtmlVisitor {
	constructor(private readonly all: HtmlVisitor[]) {}

	get done(): boolean {
		for (const visitor of this.all) if (!visitor.done) return false;
		return true;
	}

	open(tag: Tag, attributes: Attributes): void {
		for (const visitor of this.all) if (!visitor.done) visitor.open(tag, attributes);
	}

	close(tag: Tag): void {
		for (const visitor of this.all) if (!visitor.done) visitor.close?.(tag);
	}

	text(source: string): void {
		for (const visitor of this.all) if (!visitor.done) visitor.text?.(source);
	}
}

/** Shows the tags and visible text of any HTML to each visitor, in order and in one pass. */
export function walkHtml(html: string, ...visitors: HtmlVisitor[]): void {
	if (visitors.length === 0) return;
	const all = visitors.length === 1 ? visitors[0] : new Visitors(visitors);
	if (html.length > MAX_TEXT_LENGTH || html.includes('<')) new Walk(html, all).run();
	else if (html) all.text?.(html);
}
