const { describeStore } = require('./store-contract');

describeStore('file');
describeStore('workflow');
