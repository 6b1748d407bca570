import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { SetupError } from '../../src/model/failure';
import { runNode, toOutputs, writesHistory } from '../shared/run-node';
import { readSettings } from '../shared/settings';
import { isQueueMode } from '../shared/stores';
import { properties } from './description';
import { hintsFor } from './hints';
import { collectSources } from './sources';

/** In these cases n8n shows the node empty static data, so every item would seem new. */
function refuseBlindStaticData(context: IExecuteFunctions): void {
	const fix = "Set 'History' to Postgres or File.";
	if (isQueueMode())
		throw new SetupError("In queue mode this node can't see history kept in workflow data", fix);
	if (context.getMode() === 'retry') {
		throw new SetupError(
			"A retried execution can't see history kept in workflow data",
			`Wait for the next run. ${fix}`,
		);
	}
}

export async function read(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const isTool = context.getNode().type.endsWith('Tool');
	const settings = readSettings(properties, (name) => {
		const value = context.getNodeParameter(name, 0, null);
		// A model pays for every character, and has the summary.
		return isTool && name === 'options' ? { includeContent: false, ...(value as object) } : value;
	});
	if (settings.history === 'workflow') refuseBlindStaticData(context);
	const result = await runNode(context, {
		settings,
		sources: await collectSources(context),
		keepsHistory: settings.options.onlyNewItems || settings.history !== 'file' || settings.storeName !== null,
		onWorkers: true,
		// A node's own static data is lost when it is renamed.
		staticData: () => context.getWorkflowStaticData('global'),
		trustsUrls: !isTool,
		backsOff: false,
		cancel: context.getExecutionCancelSignal(),
	});
	context.addExecutionHints?.(...hintsFor(result, settings, writesHistory(context, settings)));
	const [items, feeds, summary] = toOutputs(result, context.getInputData().length);
	// An agent sees the first output alone.
	return [isTool ? [...items, ...feeds.filter(({ json }) => !json.ok), ...summary] : items, feeds, summary];
}
