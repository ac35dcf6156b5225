import { dayOf, groupBy, round, wordsOf } from '@fairfeed/contracts';
import {
  datacenterBuildout,
  datacenterList,
  datacenters,
  stateCode,
  type Datacenter,
} from '@fairfeed/contracts/companies';
import type { Store } from '@fairfeed/datastore';
import { billable, billableIf, bodies, countBy, defineHandler, sumOf } from '../../answering';

const countryNames = new Intl.DisplayNames('en', { type: 'region' });

async function load(_input: unknown, store: Store) {
  const sites = bodies(await store.all(datacenters)).sort((a, b) => (b.power_mw ?? 0) - (a.power_mw ?? 0));
  return { sites, readAt: store.about(datacenters).capturedAt };
}

function countryName(typed: string): string {
  const code = typed
    .replaceAll('.', '')
    .toUpperCase()
    .replace(/^(USA|UNITED STATES OF AMERICA)$/, 'US')
    .replace(/^UAE$/, 'AE');
  return (/^[A-Z]{2}$/.test(code) && countryNames.of(code)) || typed;
}

const contains = (value: string | null, typed?: string): boolean =>
  !typed ||
  (value !== null &&
    wordsOf(value)
      .join('')
      .includes(wordsOf(typed).join('') || typed));

export const datacenterListHandler = defineHandler(datacenterList, {
  load,
  decide(input, { sites, readAt }) {
    const matching = sites
      .filter((site) => contains(site.operator, input.operator))
      .filter((site) => !input.region || site.region === (stateCode(input.region) ?? input.region))
      .filter((site) => contains(site.country, input.country && countryName(input.country)))
      .filter(({ status, purpose }) => status === (input.status ?? status) && purpose === (input.purpose ?? purpose));
    return billable({
      count: matching.length,
      filters: { operator: null, status: null, country: null, region: null, purpose: null, ...input },
      datacenters: matching.map((site) => ({
        ...site,
        capex_usd_b: site.capex_usd_b && round(site.capex_usd_b, 2),
        last_checked: readAt && dayOf(readAt),
      })),
    });
  },
});

function share(sites: readonly Datacenter[]): { projects: number; disclosed_power_mw: number } {
  return {
    projects: sites.length,
    disclosed_power_mw: round(
      sumOf(sites, (site) => site.power_mw ?? 0),
      1,
    ),
  };
}

/** Each group as its first site with the group's totals, the most power first. */
function sharesBy(sites: readonly Datacenter[], keyOf: (site: Datacenter) => string | undefined) {
  return [...groupBy(sites, keyOf).values()]
    .map((group) => ({ ...(group[0] as Datacenter), ...share(group) }))
    .sort((a, b) => b.disclosed_power_mw - a.disclosed_power_mw);
}

export const datacenterBuildoutHandler = defineHandler(datacenterBuildout, {
  load,
  decide: (_input, { sites }, now) =>
    billableIf(sites.length > 0, {
      generated_from: datacenterList.path,
      totals: {
        ...share(sites),
        disclosed_capex_usd_b: round(
          sumOf(sites, (site) => site.capex_usd_b ?? 0),
          2,
        ),
        with_power_disclosed: sites.filter((site) => site.power_mw !== null).length,
      },
      // The source spells some owners in two ways, such as CoreWeave and Coreweave.
      by_operator: sharesBy(sites, (site) => site.operator?.toLowerCase()),
      by_region: sharesBy(sites, (site) => `${site.country} ${site.region}`),
      by_status: countBy(sites, (site) => site.status),
      by_purpose: countBy(sites, (site) => site.purpose),
      upcoming: sites
        .filter((site) => !site.current_power_mw && (site.first_power ?? '') >= dayOf(now))
        .sort((a, b) => (a.first_power ?? '').localeCompare(b.first_power ?? '')),
    }),
});
