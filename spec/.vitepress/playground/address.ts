// The address always holds the settings, and following a link restores them.
import { useRouter } from 'vitepress';
import { onUnmounted, watch } from 'vue';
import { isAnchor, linkTo } from './link.ts';
import { lastLink } from './memory.ts';
import type { State } from './state.ts';

export function keepInAddress(state: State): void {
  const [router, { pathname }] = [useRouter(), location];
  // The address holds a link from its click until it is followed, and must not be written over.
  let isFollowing = false;

  function follow(): void {
    if (location.pathname !== pathname) return;
    // A link to the page alone, as in the sidebar, goes on where the reader left off.
    const isBare = location.search === '' && (location.hash === '' || isAnchor(location.hash));
    // A new entry of the history has an empty state. `write` fills it, as VitePress does on leaving.
    const isRevisit = Object.keys((history.state as object | null) ?? {}).length > 0;
    state.follow(isBare ? new URL(lastLink.value, location.href) : location, isBare || isRevisit);
  }

  function write(): void {
    if (isFollowing || state.reader.isBusy.value || location.pathname !== pathname) return;
    lastLink.value = linkTo(state.settings.value);
    history.replaceState({ ...(history.state as object), isShown: true }, '', lastLink.value);
  }

  function onHashChange(): void {
    // A link to a heading has scrolled by now, and has taken the points' place in the address.
    if (isAnchor(location.hash)) write();
    else follow();
  }

  follow();
  router.onBeforeRouteChange = () => {
    write();
    isFollowing = true;
  };
  router.onAfterRouteChange = () => {
    isFollowing = false;
    follow();
  };
  addEventListener('hashchange', onHashChange);
  onUnmounted(() => {
    router.onBeforeRouteChange = router.onAfterRouteChange = undefined;
    removeEventListener('hashchange', onHashChange);
  });
  watch([state.settings, state.reader.isBusy], (_settings, _before, onCleanup) => {
    // Browsers refuse an address that changes with every step of a slider.
    const timer = setTimeout(write, 350);
    onCleanup(() => {
      clearTimeout(timer);
    });
  });
}
