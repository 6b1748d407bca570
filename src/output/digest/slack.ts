import { type ChatService, chatMessages } from './chat-messages';
import { escapeMarkup } from './escape-markup';
import type { Layout } from './layout';
import { WORD_JOINER } from './phrase';

// mrkdwn has no escape for its markers, so characters that look the same take their place.
const LOOK_ALIKES: Record<string, string> = {
	'*': '\u2217',
	_: '\u02cd',
	'~': '\u223c',
	'`': '\u02cb',
	'|': '\u2223',
};

const SLACK: ChatService = {
	// The limit of a section block. A message's own text may have 4,000, so these fit either way.
	maxLength: 3000,
	maxLines: Infinity,
	text: (phrase) =>
		escapeMarkup(phrase.join(WORD_JOINER)).replace(/[*_~`|]/g, (marker) => LOOK_ALIKES[marker]),
	bold: (text) => `*${text}*`,
	link: (url, label) => `<${escapeMarkup(url)}|${label}>`,
};

export function renderSlack(layout: Layout): string[] {
	return chatMessages(layout, SLACK);
}
