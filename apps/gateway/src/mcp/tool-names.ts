export const SEARCH_TOOL = 'search_endpoints';
export const CALL_TOOL = 'call_endpoint';
export const READ_TOOL = 'read_answer';
export const OPPORTUNITIES_TOOL = 'get_agent_opportunities';
