import {
	type IExecuteFunctions,
	type INodeExecutionData,
	type INodeType,
	type INodeTypeDescription,
	NodeConnectionTypes,
} from 'n8n-workflow';
import { nodeError } from '../shared/engine';
import { testFeedCredential } from '../shared/feed-credential';
import { credentials } from '../shared/properties';
import { acknowledge } from './acknowledge';
import { properties } from './description';
import { read } from './read';

export class FeedWatch implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Feed Watch',
		name: 'feedWatch',
		icon: { light: 'file:../../icons/feedwatch.svg', dark: 'file:../../icons/feedwatch.dark.svg' },
		group: ['input'],
		version: 1,
		subtitle:
			'={{ $parameter.operation === "acknowledge" ? "Acknowledge" : ($parameter.onlyNewItems ? "New items" : "All items") + ($parameter.fetchArticles ? " with articles" : "") }}',
		description: 'Read RSS, Atom and JSON feeds, with only new items and full articles if you wish',
		defaults: { name: 'Feed Watch' },
		usableAsTool: true,
		inputs: [NodeConnectionTypes.Main],
		outputs:
			'={{ $parameter.operation === "acknowledge" ? [{ type: "main" }] : [{ type: "main", displayName: "Items" }, { type: "main", displayName: "Feeds" }, { type: "main", displayName: "Summary" }] }}',
		credentials,
		// n8n adds to this list when it makes the tool.
		properties: [...properties],
	};

	methods = { credentialTest: { testFeedCredential } };

	async execute(this: IExecuteFunctions): Promise<INodeExecutionData[][]> {
		try {
			return await (this.getNodeParameter('operation', 0, 'read') === 'acknowledge'
				? acknowledge(this)
				: read(this));
		} catch (error) {
			throw nodeError(this.getNode(), error);
		}
	}
}
