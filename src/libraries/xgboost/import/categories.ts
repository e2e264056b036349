// XGBoost's trees hold the codes of a DataFrame's categories. Only from 3.1 does its file say what
// they stand for.
import { ModelError, quoted } from '../../../model/errors.ts';
import { areText, categoriesIn, type Categories } from '../../import/categories.ts';
import { Field } from '../../import/field.ts';
import { refusal } from '../../import/refusal.ts';
import { wasSavedBefore } from './version.ts';

export interface FeatureList {
  features: string[];
  areUnnamed: boolean;
  categorical: number[];
}

/** What the codes of each category column stand for: as given, as exported, or as the file says. */
export function categoriesOf(
  file: Field,
  { features, areUnnamed, categorical }: FeatureList,
  record: Field,
  given?: string,
): Map<number, Categories> {
  const told = given === undefined ? record.at('categories') : Field.parse(given, 'categories');
  const stored =
    file.at('learner', 'gradient_booster', 'model', 'cats', 'enc').optional?.list() ?? [];
  const all = categorical.map((feature): [number, Categories] => {
    const list = told.at(features[feature]);
    if (list.value === 'codes') return [feature, []];
    if (list.isPresent) return [feature, categoriesIn(list)];
    if (feature < stored.length)
      return [feature, storedCategories(stored[feature], features[feature], file)];
    // Only a DataFrame has categories, and it always names its columns.
    if (areUnnamed) return [feature, []];
    throw unknownCategories(features[feature], 'it has only their codes');
  });
  return new Map(all.filter(([, categories]) => categories.length > 0));
}

/** XGBoost compares `missing` with a category's code, which a numeric category does not keep here. */
export function requireNoMissingCode(all: Map<number, Categories>, missingValue: number): void {
  if (![...all.values()].some((categories) => !areText(categories) && missingValue in categories))
    return;
  throw refusal(
    `missing=${missingValue}, which is also the code of a numeric category`,
    'train with NaN for missing values',
  );
}

/** Text is held as UTF-8 bytes, with the offset at which each category starts. */
function storedCategories(column: Field, name: string, file: Field): Categories {
  if (!column.at('offsets').isPresent) return categoriesIn(column.at('values'));
  const bytes = Uint8Array.from(column.at('values').numbers());
  // Before 3.4 the offsets count characters, and the bytes are cut off at the last of them.
  if (wasSavedBefore(file, '3.4') && bytes.some((byte) => byte > 127)) {
    throw unknownCategories(
      name,
      'XGBoost 3.1 to 3.3 cuts their list short when it is not all ASCII',
    );
  }
  const offsets = column
    .at('offsets')
    .list()
    .map((offset) => offset.count(bytes.length));
  return offsets
    .slice(1)
    .map((end, i) => new TextDecoder().decode(bytes.subarray(offsets[i], end)));
}

function unknownCategories(name: string, why: string): ModelError {
  return new ModelError(
    `the file does not hold the categories of ${quoted(name)}: ${why}; list them with --categories, or export the model with the Python package`,
  );
}
