import { groupBy } from '@fairfeed/contracts';
import {
  aiContracts,
  AWARD_WINDOW_DAYS,
  contractDemand,
  PROCUREMENT_TERMS,
  type FederalAward,
} from '@fairfeed/contracts/government';
import { billableIf, defineHandler, sumOf } from '../../answering';
import { firstDayOf, loadAwards, RECENT_AWARDS, sharePct, spendByAgency, usdOf } from './awards';

const AGENCIES_LISTED = 10;
const VENDORS_LISTED = 15;
const whyEmpty = 'The awards that were read hold no contract of the last 180 days that describes AI work.';

function measure(records: readonly FederalAward[], now: Date) {
  const from = firstDayOf(AWARD_WINDOW_DAYS.contracts, now);
  const awards = records.filter(({ keywords, date }) => keywords.length > 0 && date >= from);
  const established = new Set(records.filter(({ date }) => date < from).map(({ recipient }) => recipient));
  const vendors = [...groupBy(awards, ({ recipient }) => recipient)]
    .map(([recipient, won]) => ({
      recipient,
      usd: usdOf(won),
      award_count: won.length,
      emerging: !established.has(recipient),
    }))
    .sort((a, b) => b.usd - a.usd);
  return {
    awards,
    vendors,
    agencies: spendByAgency(awards),
    window_days: AWARD_WINDOW_DAYS.contracts,
    total_usd: usdOf(awards),
  };
}

export const aiContractsHandler = defineHandler(aiContracts, {
  load: loadAwards,
  decide(_input, records, now) {
    const { awards, vendors, agencies, ...totals } = measure(records, now);
    const body = {
      ...totals,
      keywords: PROCUREMENT_TERMS,
      total_awards: awards.length,
      unique_recipients: vendors.length,
      unique_agencies: agencies.length,
      by_agency: agencies.slice(0, AGENCIES_LISTED),
      by_vendor: vendors.slice(0, VENDORS_LISTED),
      recent: awards.slice(0, RECENT_AWARDS),
    };
    return billableIf(awards.length > 0, body, { whyEmpty });
  },
});

export const contractDemandHandler = defineHandler(contractDemand, {
  load: loadAwards,
  decide(_input, records, now) {
    const { vendors, agencies, window_days, total_usd } = measure(records, now);
    const largest = total_usd > 0 ? agencies[0] : undefined;
    const body = {
      window_days,
      total_usd,
      agency_concentration: {
        top_agency_share_pct: largest ? sharePct(largest.usd, total_usd) : null,
        hhi: largest ? Math.round(sumOf(agencies, ({ usd }) => ((100 * usd) / total_usd) ** 2)) : null,
      },
      top_agencies: agencies.slice(0, AGENCIES_LISTED),
      emerging_vendors: vendors.filter(({ emerging }) => emerging).slice(0, VENDORS_LISTED),
    };
    return billableIf(largest !== undefined, body, { whyEmpty });
  },
});
