import { weekPrices, weekScores } from '@fairfeed/contracts/models';
import { defineHandler } from '../../answering';
import { pricingSeriesHandler } from './prices/handlers';
import { benchmarkSeriesHandler } from './scores/handlers';

export const weekPricesHandler = defineHandler(weekPrices, pricingSeriesHandler);
export const weekScoresHandler = defineHandler(weekScores, benchmarkSeriesHandler);
