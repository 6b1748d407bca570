import type { NodeExecutionHint } from 'n8n-workflow';
import type { RunResult } from '../../src/run/run-setup';
import { engine } from '../shared/engine';
import type { Settings } from '../shared/settings';

const MAX_NAMED_FAILURES = 3;

/** What the editor says above the output. It reads hints as HTML. */
export function hintsFor(
	{ feeds, summary }: RunResult,
	{ options }: Settings,
	wroteHistory: boolean,
): NodeExecutionHint[] {
	const { countOf, escapeHtml, feedName } = engine();
	const failed = feeds.filter((feed) => !feed.ok);
	const warnings = failed.slice(0, MAX_NAMED_FAILURES).map((feed) => {
		const [name, message] = [feedName(feed), feed.message ?? ''];
		return escapeHtml(message.includes(name) ? message : `Could not read ${name}: ${message}`);
	});
	if (failed.length > MAX_NAMED_FAILURES) {
		warnings.push(
			`${countOf(failed.length - MAX_NAMED_FAILURES, 'more feed')} failed. The Feeds output says why.`,
		);
	}
	if (summary.feedCapReached) {
		warnings.push(
			`One run reads 10,000 feeds, so ${countOf(summary.feedsDropped, 'feed')} went unread. Split the list between nodes.`,
		);
	}
	if (options.digest.length > 0 && !options.onlyNewItems && options.maxAgeHours === 0) {
		warnings.push("This digest will repeat the same items in every run. Switch on 'Only New Items'.");
	}
	const notes: string[] = [];
	const firstReads = feeds.filter((feed) => feed.firstRead).length;
	if (options.onlyNewItems && firstReads > 0) {
		notes.push(
			`This was the first read of ${countOf(firstReads, 'feed')}. The option 'First Run' sets what a first read outputs.`,
		);
	}
	if (summary.historyPersistent && !wroteHistory) {
		notes.push(
			"This test run remembered nothing, so the published workflow will still get these items. See the option 'Remember in Test Runs'.",
		);
	}
	if (summary.itemsOutput === 0) notes.push(summary.note);
	return [
		...warnings.map((message): NodeExecutionHint => ({ message, type: 'warning', location: 'outputPane' })),
		...notes.map((message): NodeExecutionHint => ({ message, type: 'info', location: 'outputPane' })),
	];
}
