import type { INodeExecutionData, IPollFunctions } from 'n8n-workflow';
import type { RunResult } from '../../src/run/run-setup';
import { engine } from '../shared/engine';
import { type NodeRun, nodeKeyOf, runNode, toOutputs } from '../shared/run-node';
import { isTestRun, readSettings, type Settings } from '../shared/settings';
import { properties } from './description';

/** Publishing waits for the first poll, and fails after 84 seconds. */
const MAX_FIRST_POLL_SECS = 60;

/** n8n makes one context when a workflow is published, and uses it for all polls after. */
const polledBefore = new WeakSet<IPollFunctions>();

function timeAllowedSecs(context: IPollFunctions, { options }: Settings): number {
	const limits = [options.runTimeoutSecs, polledBefore.has(context) ? Infinity : MAX_FIRST_POLL_SECS];
	polledBefore.add(context);
	// Absent before n8n 2.38. A result that comes after the budget is dropped, so stop short of it.
	const budgetMs = context.getPollBudgetMs?.() ?? Infinity;
	return Math.min(...limits, Math.max(budgetMs - 1000, budgetMs / 2) / 1000);
}

function isWorthEmitting({ items, feeds }: RunResult, { options }: Settings): boolean {
	if (items.length > 0 || options.emitOn === 'everyPoll') return true;
	return options.emitOn === 'change' && feeds.some((feed) => feed.firstRead || feed.healthChanged);
}

export async function poll(context: IPollFunctions): Promise<INodeExecutionData[][] | null> {
	const settings = readSettings(properties, (name) => context.getNodeParameter(name, null));
	const entries = engine().listEntries(context.getNodeParameter('feedUrls', ''));
	const options = { ...settings.options, runTimeoutSecs: timeAllowedSecs(context, settings) };
	const run: NodeRun = {
		settings: { ...settings, options },
		sources: entries.map((entry) => ({ entry, inputIndex: 0 })),
		keepsHistory: true,
		// Polls run in the main process, but acknowledgements come from the workers.
		onWorkers: options.markSeen === 'onAcknowledge',
		// Only a node's own static data is saved after a poll that starts no execution.
		staticData: () => context.getWorkflowStaticData('node'),
		trustsUrls: true,
		backsOff: true,
	};
	if (isTestRun(context)) {
		const sample = { ...settings, options: { ...options, onlyNewItems: false, maxItemsPerFeed: 1 } };
		return toOutputs(await runNode(context, { ...run, settings: sample, backsOff: false }), 0);
	}
	const result = await engine().runLatestPoll(nodeKeyOf(context), {
		signature: JSON.stringify([settings, entries, context.getNode().credentials]),
		endsAt: performance.now() + options.runTimeoutSecs * 1000,
		context,
		work: (cancel, current) =>
			runNode(context, { ...run, cancel, staticData: () => current().getWorkflowStaticData('node') }),
	});
	return result && isWorthEmitting(result, settings) ? toOutputs(result, 0) : null;
}
