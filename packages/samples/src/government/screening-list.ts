import type { Sample } from '../sample';

const ROWS = [
  'source,entity_number,type,programs,name,addresses,start_date,end_date,license_requirement,source_list_url,alt_names',
  'Sample Entity List (invented),,,,"Sample Forbidden Optics Co., Ltd.",Freedonia,2020-01-02,,For all items.,,SFO Lenses; Sample Verboten Optik',
  'Sample Sanctions List (invented),1,Entity,SAMPLE,SAMPLE BLOCKED SHIPPING LLC,Sylvania,,,,,',
];

export const screeningList: Sample = () => [
  { url: 'https://data.trade.gov/downloadable_consolidated_screening_list/v1/consolidated.csv', body: ROWS.join('\n') },
];
