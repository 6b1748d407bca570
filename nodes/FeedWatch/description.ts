import type { INodeProperties } from 'n8n-workflow';
import { optionsProperty } from '../shared/options';
import { feedUrls, readProperties } from '../shared/properties';

const forReading: INodeProperties[] = [
	{
		...feedUrls,
		description: `${feedUrls.description} Leave empty to take them from the input's 'url' or 'feedUrl' field, or from an attached OPML or text file.`,
	},
	{
		displayName: 'Only New Items',
		name: 'onlyNewItems',
		type: 'boolean',
		default: false,
		description: 'Whether to remember what was output, and output each item only once',
	},
	...readProperties,
	optionsProperty([
		{
			displayName: 'Reset History',
			name: 'resetState',
			type: 'boolean',
			default: false,
			description:
				'Whether to forget what was seen in these feeds and start afresh, also in a test run. Switch it off again after one run.',
		},
	]),
];

export const properties: INodeProperties[] = [
	{
		displayName: 'Operation',
		name: 'operation',
		type: 'options',
		noDataExpression: true,
		default: 'read',
		options: [
			{
				name: 'Read',
				value: 'read',
				action: 'Read feeds',
				description: 'Get the items of RSS, Atom and JSON feeds, with a status for each feed',
			},
			{
				name: 'Acknowledge',
				value: 'acknowledge',
				action: 'Acknowledge delivered items',
				description: 'Mark items as seen, once an earlier step has delivered them',
			},
		],
	},
	...forReading.map((property) => ({ ...property, displayOptions: { show: { operation: ['read'] } } })),
	{
		displayName: 'Ack Token',
		name: 'ackToken',
		// eslint-disable-next-line n8n-nodes-base/node-param-type-options-password-missing -- it is no secret
		type: 'string',
		default: '={{ $json.ackToken }}',
		required: true,
		description:
			"The item's 'ackToken'. After a step that replaces the item, such as Slack, take it from the node that read the feed.",
		displayOptions: { show: { operation: ['acknowledge'] } },
	},
];
