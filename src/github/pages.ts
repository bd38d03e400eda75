const PAGE_SIZE = 100;

/** Every item of a list that GitHub gives a page at a time. A page is asked for only when it is reached. */
export async function* paged<Item>(
  list: (paging: { per_page: number; page: number }) => Promise<{ data: Item[] }>,
): AsyncGenerator<Item> {
  for (let page = 1; ; page++) {
    const { data } = await list({ per_page: PAGE_SIZE, page });
    yield* data;
    if (data.length < PAGE_SIZE) return;
  }
}
