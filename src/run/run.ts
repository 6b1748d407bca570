import { randomUUID } from 'node:crypto';
import { holdAgain, settleOutbox } from '../history/outbox';
import { LOCK_WAIT_MS } from '../history/repository';
import { StopSignal } from '../time/stop-signal';
import { Chooser } from './chooser';
import { type Commit, commit } from './commit';
import { withDeadline } from './deadline';
import { noteTimes } from './feed-times';
import { openHistory } from './open-history';
import { outcomesOf } from './outcomes';
import { FeedReader } from './read-feeds';
import { report } from './report';
import type { Run, RunResult, RunSetup } from './setup';
import { Takeovers } from './takeover';

const SAVING_MS_PER_FEED = 1;
/** Of the run's time, when articles can't be fetched until all feeds are read. */
const SHARE_FOR_FEEDS = 0.6;

/** Ends the reading of feeds in time for the articles, once there are items that wait for theirs. */
function timeForFeeds(run: Run, chooser: Chooser): { bound<T>(read: Promise<T>): Promise<T>; end(): void } {
	if (!run.options.fetchArticles || !chooser.choosesLast) return { bound: (read) => read, end: () => {} };
	const signal = new StopSignal();
	const check = (): void => {
		if (chooser.counts.withItems > 0) void signal.stop();
		else timer = setTimeout(check, 250);
	};
	let timer = setTimeout(check, (run.endsAt - performance.now()) * SHARE_FOR_FEEDS);
	return { bound: (read) => signal.race(read), end: () => clearTimeout(timer) };
}

/** n8n drops the result of a cancelled run, so items that were just marked as seen have to wait again. */
async function undoIfCancelled({ output }: Commit, { cancel, stored }: Run): Promise<void> {
	if (cancel?.aborted && output && !output.isKept)
		await stored!.store.transact(
			(transaction) => holdAgain(stored!.store, transaction, output.outbox),
			LOCK_WAIT_MS,
		);
	cancel?.throwIfAborted();
}

/** The one pipeline behind both nodes. Throws only a `SetupError`, or the reason for cancelling. */
export function runFeeds(setup: RunSetup): Promise<RunResult> {
	let chooser: Chooser | undefined;
	const savingMs = (): number =>
		setup.history.writes ? (chooser?.counts.changed ?? 0) * SAVING_MS_PER_FEED : 0;
	return withDeadline(setup, savingMs, async (web) => {
		const startedAt = Date.now();
		const stored = await openHistory(setup.history, setup.options.resetState);
		const run: Run = { id: randomUUID(), startedAt, stored, ...setup, ...web };
		const choice = (chooser = new Chooser(run));

		// Read every source, and plan each feed's update as its read ends.
		const { bound, end } = timeForFeeds(run, choice);
		const reader: FeedReader = new FeedReader(run, {
			bound,
			async onRead(feed, index) {
				await takeovers.findPredecessor(feed);
				await choice.prepare(feed, index);
			},
		});
		const takeovers = new Takeovers(run, reader.byKey);
		const feeds = await reader.readAll().finally(end);
		run.cancel?.throwIfAborted();
		await takeovers.settle(feeds);

		// Choose the run's items from all plans, and fetch their articles.
		const selections = await choice.choose(feeds, stored?.repository);
		await choice.fetchArticles(selections);

		// Save, planning again whatever another run has changed, and only then report.
		const committed = await commit(feeds, await outcomesOf(selections, choice, run), choice, run);
		noteTimes(feeds, run);
		const result = await report(feeds, committed, choice, run, reader.feedsDropped);
		await undoIfCancelled(committed, run);
		if (!committed.output?.isKept) return result;
		const confirm = (): Promise<void> =>
			settleOutbox(stored!.store, run.history.node.key, (runId) => (runId === run.id ? 'taken' : undefined));
		return { ...result, receipt: { runId: run.id, confirm } };
	});
}
