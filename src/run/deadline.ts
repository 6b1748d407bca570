import type { Run } from './run-setup';

/** Saving comes after fetching, and has to fit before the deadline too. */
const SAVING_MS_PER_FEED = 1;
const MAX_SAVING_SHARE = 0.3;
const CHECK_MS = 250;

/** Stops the run's work when it is cancelled, or in time to save. Gives the function that stops it now. */
export function stopAtDeadline(run: Run, endsAt: number): () => void {
	let timer: NodeJS.Timeout | undefined;
	const stop = (): void => {
		clearTimeout(timer);
		run.cancel?.removeEventListener('abort', stop);
		void run.signal.stop();
	};
	const check = (): void => {
		const savingMs = run.history.writes ? run.unsavedFeeds * SAVING_MS_PER_FEED : 0;
		const leftMs = endsAt - Math.min(savingMs, (endsAt - run.began) * MAX_SAVING_SHARE) - performance.now();
		if (leftMs <= 0) stop();
		else timer = setTimeout(check, Math.min(leftMs, CHECK_MS));
	};
	run.cancel?.addEventListener('abort', stop);
	check();
	return stop;
}
