// Data that names its features, as a model reads it.
import { featuresFor } from './encoding.ts';
import { DataError, quoted } from './errors.ts';
import { requireDistinct, toColumns, type Features } from './features.ts';
import type { Encoding, ModelHeader } from './header.ts';

export interface NamedFeatures {
  features: Features;
  featureNames?: readonly string[];
  encodings?: readonly Encoding[];
}

type Reader = Pick<ModelHeader, 'features' | 'encodings'>;

/** The data with its features in the model's order: by name if they have names, or else as they stand. */
export function matchedByName<Data extends NamedFeatures>(model: Reader, data: Data): Data {
  const names = data.featureNames ?? model.features;
  requireDistinct(names);
  const all = toColumns(data.features, names);
  const byName = new Map(names.map((name, j) => [name, all[j]]));
  const columns = model.features.map((name) => {
    const column = byName.get(name);
    if (column) return recoded(column, codesOf(data, name), model);
    throw new DataError(`the data does not fit the model: it has no feature ${quoted(name)}`);
  });
  return {
    ...data,
    features: { columns },
    featureNames: model.features,
    encodings: model.encodings,
  };
}

/** The same, but a model that was fitted without names takes as many named features in their order. */
export function withModelFeatures<Data extends NamedFeatures>(model: Reader, data: Data): Data {
  const names = new Set(data.featureNames);
  const isUnnamed = model.features.every((name, j) => name === `x${j}` && !names.has(name));
  const isPositional = isUnnamed && names.size === model.features.length;
  return matchedByName(model, isPositional ? { ...data, featureNames: undefined } : data);
}

function codesOf(
  { encodings }: Pick<NamedFeatures, 'encodings'>,
  name: string,
): Encoding | undefined {
  return encodings?.find(({ kind, column }) => kind === 'codes' && column === name);
}

/** A code is a place among a table's own categories, and the model's table may have had others. */
function recoded(codes: Float64Array, own: Encoding | undefined, model: Reader): Float64Array {
  const theirs = own && codesOf(model, own.column);
  if (!theirs || own === theirs) return codes;
  const texts = Array.from(codes, (code) => own.categories[code] ?? null);
  const reader = { features: [own.column], encodings: [theirs] };
  return featuresFor(reader, new Map([[own.column, texts]])).columns[0];
}
