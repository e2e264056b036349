import { FIRST_ORDER_LIBRARIES } from '../../libraries/table.ts';
import { DataError } from '../../model/errors.ts';
import { libraryOf } from '../../model/libraries.ts';
import type { Model } from '../../model/model.ts';
import { respelled } from './header.ts';

/**
 * A table's header, with the names that another library's model has for its columns.
 * `isOther` tells the columns that cannot be features, such as the target.
 *
 * @see docs/xgboost-lightgbm.md#names-and-labels
 */
export function namesForModel(
  model: Model,
  header: string[],
  isOther: (name: string) => boolean,
): string[] {
  const absent = model.features.filter((name) => !header.includes(name));
  if (isUnnamed(model) && absent.length > 0) return byPosition(model.features, header, isOther);
  const { featureName } = libraryOf(model);
  const inOtherCapitals = respelled(header.map(featureName), absent);
  return header.map((name, j) => {
    // The header is trimmed, but the library saw the spaces of "a, b".
    const spellings = [name, ` ${name}`, `${name} `, ` ${name} `].map(featureName);
    const renamed = [...spellings, inOtherCapitals[j]].find((each) => absent.includes(each));
    return isOther(name) || model.features.includes(name) ? name : (renamed ?? name);
  });
}

/** Whether the model was trained on a bare array. */
function isUnnamed(model: Model): boolean {
  if (model.algorithm === 'second-order') return model.unnamed?.includes('features') ?? false;
  return FIRST_ORDER_LIBRARIES[model.library].areMadeUp(model.features);
}

function byPosition(
  features: string[],
  header: string[],
  isOther: (name: string) => boolean,
): string[] {
  const count = header.filter((name) => !isOther(name)).length;
  if (count !== features.length) {
    throw new DataError(
      `the model's ${features.length} features have no names, so they are matched by position, but the table has ${count} columns besides any target and weight; remove the others, or train with column names`,
    );
  }
  let next = 0;
  return header.map((name) => (isOther(name) ? name : features[next++]));
}
