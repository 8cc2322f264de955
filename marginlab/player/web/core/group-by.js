/**
 * `Map.groupBy`, which Safari has only from 17.4.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item, index: number) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  });
  return groups;
}
