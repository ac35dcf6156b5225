// Views that the migrations grant to other roles, for statements that join them with their own schema.
export const SANCTIONED_ADDRESSES_VIEW = 'data.sanctioned_address';
export const SANCTIONS_LIST_VIEW = 'data.sanctions_list';
