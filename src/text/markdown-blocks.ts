/** Deeper lists and quotes are not indented further, or the output would grow with the square of the input. */
const MAX_NESTING = 10;

interface Container {
	/** What the container's first line starts with, such as "- ", until that line is written. */
	marker: string | null;
	indent: string;
}

/** Collects finished blocks, and prefixes their lines for the lists and quotes that they are in. */
export class MarkdownBlocks {
	private readonly lines: string[] = [];
	private readonly containers: Container[] = [];
	private depth = 0;
	private isTight = false;

	openQuote(): void {
		this.open('> ', '> ');
	}

	/** A tight item follows the previous line directly. */
	openItem(marker: string, isTight: boolean): void {
		// The gap before a line is decided by the outermost container that starts on it.
		if (!this.containers.at(-1)?.marker) this.isTight = isTight && this.depth < MAX_NESTING;
		this.open(marker, ' '.repeat(marker.length));
	}

	close(): void {
		if (this.depth > 0 && this.depth-- <= MAX_NESTING) this.containers.pop();
		if (!this.containers.at(-1)?.marker) this.isTight = false;
	}

	add(lines: string[]): void {
		if (lines.length === 0) return;
		const gap = this.containers.map(({ marker, indent }) => (marker ? '' : indent)).join('');
		if (this.lines.length > 0 && !this.isTight) this.lines.push(gap.trimEnd());
		const first = this.containers.map(({ marker, indent }) => marker ?? indent).join('');
		const rest = this.containers.map(({ indent }) => indent).join('');
		lines.forEach((line, index) =>
			this.lines.push(line === '' ? rest.trimEnd() : (index === 0 ? first : rest) + line),
		);
		for (const container of this.containers) container.marker = null;
		this.isTight = false;
	}

	toString(): string {
		return this.lines.join('\n');
	}

	private open(marker: string, indent: string): void {
		if (++this.depth <= MAX_NESTING) this.containers.push({ marker, indent });
	}
}
