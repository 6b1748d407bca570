const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Only these three, as Slack decodes no others. Quotes need none: the layout's links hold no `"`. */
export function escapeMarkup(text: string): string {
	return text.replace(/[&<>]/g, (character) => ENTITIES[character]);
}
