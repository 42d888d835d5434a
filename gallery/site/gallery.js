// A sample's page works without this, but for its Copy button.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const list = find('#list');
const copy = find('#copy');

function showCurrentInList() {
  list.scrollTop = find('[aria-current]').offsetTop - list.clientHeight / 2;
}

showCurrentInList();
list.addEventListener('toggle', showCurrentInList);

copy.addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(find('#source').textContent ?? '');
    copy.textContent = 'Copied';
  } catch {
    // A page without HTTPS has no clipboard, so leave the copying to the reader.
    getSelection()?.selectAllChildren(find('#source'));
    copy.textContent = 'Selected';
  }
});
