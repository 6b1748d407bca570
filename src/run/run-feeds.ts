import { unfinishedFeeds } from '../decide/rotation';
import { Fetcher } from '../fetch/fetcher';
import { pauseIfBusy } from '../model/pause';
import type { Clock } from '../model/ports';
import type { FeedRow, ItemRow } from '../model/rows';
import { addSkipped, type Skipped } from '../model/skipped';
import { StopSignal } from '../model/stop-signal';
import { isoTime, SECOND } from '../model/time';
import { buildDigest } from '../output/digest/build-digest';
import { sortItems } from '../output/sort-items';
import { summaryRow } from '../output/summary';
import { commit, keepsStories, type Settlements } from './commit';
import { feedRow } from './feed-row';
import { MAX_FEEDS, Preparation } from './prepare';
import { loadStories } from './records';
import { loadRotation, noteRotation } from './rotation-record';
import type { Run, RunResult, RunSetup } from './run-setup';

/** Saving comes after fetching, and has to fit before the deadline too. */
const SAVING_MS_PER_FEED = 0.5;
const MAX_SAVING_SHARE = 0.2;
const LOCK_WAIT = { minMs: 700, maxMs: 30 * SECOND };

async function report(settlements: Settlements, run: Run, feedsDropped: number): Promise<RunResult> {
	const { history, options } = run;
	const feeds: FeedRow[] = [];
	const outputs: ItemRow[][] = [];
	const skipped: Skipped = {};
	const inputIndexes = new Map<ItemRow | FeedRow, number>();
	for (const [task, settlement] of settlements) {
		if (task.listed) continue;
		const row = feedRow(task, settlement, run);
		feeds.push(row);
		if (task.inputIndex > 0)
			for (const each of [row, ...settlement.output]) inputIndexes.set(each, task.inputIndex);
		if (task.storeFault) continue;
		outputs.push(settlement.output);
		addSkipped(skipped, settlement.skipped);
		await pauseIfBusy();
	}
	const items = sortItems(outputs, options.sort);
	const summary = summaryRow(items, feeds, skipped, {
		feedsDropped,
		history: history.kind,
		stateStore: history.name,
		historyPersistent: history.store !== undefined,
		startedAt: isoTime(run.startedAt),
		durationMs: Math.round(performance.now() - run.began),
	});
	if (options.digest.length > 0)
		summary.digest = buildDigest(options.digest, { items, feeds, note: summary.note });
	return { items, feeds, summary, inputIndexes };
}

/** The one pipeline behind both nodes. Throws only a `SetupError`, or the reason for cancelling. */
export async function runFeeds(setup: RunSetup): Promise<RunResult> {
	const { options, history, cancel, began } = setup;
	const clock: Clock = Date;
	cancel?.throwIfAborted();
	const runMs = options.runTimeoutSecs * SECOND;
	const savingMs = history.writes ? Math.min(setup.sources.length, MAX_FEEDS) * SAVING_MS_PER_FEED : 0;
	const fetchingMs = runMs - Math.min(savingMs, runMs * MAX_SAVING_SHARE);
	const signal = new StopSignal();
	const http = new Fetcher({ ...setup, clock, signal, endsAt: began + fetchingMs });
	const run: Run = { ...setup, http, clock, signal, startedAt: clock.now(), stories: new Set() };

	const stop = (): void => void signal.stop();
	const deadline = setTimeout(stop, Math.max(0, began + fetchingMs - performance.now()));
	cancel?.addEventListener('abort', stop);
	try {
		const leftOver = await loadRotation(history);
		if (history.store && keepsStories(run)) run.stories = await loadStories(history.store, history.store);
		const preparation = new Preparation(run, new Map(leftOver.map((key, index) => [key, index])));
		const tasks = await preparation.prepare();
		cancel?.throwIfAborted();

		const unfinished = unfinishedFeeds(tasks.toSorted((a, b) => a.rank - b.rank));
		const waitMs = Math.min(Math.max(began + runMs - performance.now(), LOCK_WAIT.minMs), LOCK_WAIT.maxMs);
		const settlements = await commit(tasks, noteRotation(history, leftOver, unfinished), run, waitMs);
		return await report(settlements, run, preparation.feedsDropped);
	} finally {
		clearTimeout(deadline);
		cancel?.removeEventListener('abort', stop);
		stop();
		http.close();
	}
}
