import { stateCode, US_STATES } from '@fairfeed/contracts/companies';

const NAMES = Object.values(US_STATES).join('|');
const CODES = Object.keys(US_STATES).join('|');
/** A state ends its part of an address, so "Washington St" and "NE 5th Ave" name none. */
const STATE_IN_ADDRESS = new RegExp(String.raw`\b(${NAMES}|${CODES})(?=,|$| \d{5}| \w+ County)`, 'g');
const STATE_ENDING_NAME = new RegExp(String.raw`\b(${NAMES})$`);

/** A US site's state and town. Addresses are typed by hand, so a town counts only where commas set it apart. */
export function usPlaceOf(address: string, projectName: string): { region: string | null; city: string | null } {
  const inAddress = [...address.matchAll(STATE_IN_ADDRESS)].at(-1);
  const state = inAddress?.[1] ?? STATE_ENDING_NAME.exec(projectName)?.[1];
  const [, city = null] = /(?:^|,)\s*([^,\d]+),\s*$/.exec(address.slice(0, inAddress?.index ?? 0)) ?? [];
  return { region: state ? stateCode(state) : null, city };
}
