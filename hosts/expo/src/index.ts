import { requireNativeView } from 'expo';
import { createElement, useRef, type ReactElement, type Ref } from 'react';
import type { StyleProp, ViewStyle } from 'react-native';

/** A game that is compiled into the app. */
export interface BuiltInGame {
  /** The id in the game's crescent.toml. Changing it starts another game. */
  game: string;
  url?: never;
  /** Shows an ad between rounds, or none. The game waits until the promise settles. */
  onBreak?: () => Promise<unknown>;
  /** Shows an ad that the player has asked for, and says whether it was watched to its end. */
  onReward?: (reward: string) => Promise<boolean>;
}

/** A game that is downloaded, and shown in the system's web view. */
export interface DownloadedGame {
  /** The https address of the game's web export. Changing it starts another game. */
  url: string;
  /** Names the game's saves. Its address by default, so give one if that may change. */
  id?: string;
  game?: never;
}

interface CardProps {
  /** Whether this is the card on screen. An inactive game is loaded, paused and silent. Default true. */
  active?: boolean;
  /** The link that opened the game. */
  launchURL?: string | null;
  /** The game's public link. */
  shareURL?: string | null;
  /** The player left the game. Without it, the game hides its exit button. */
  onExit?: () => void;
  /** The game has started. */
  onReady?: () => void;
  /** The game could not be loaded or started, or has panicked. */
  onError?: (message: string) => void;
  style?: StyleProp<ViewStyle>;
}

export type CrescentGameProps = CardProps & (BuiltInGame | DownloadedGame);

interface NativeCard {
  endAd(earned: boolean): Promise<void>;
}

interface NativeProps extends Pick<CardProps, 'active' | 'launchURL' | 'shareURL' | 'style'> {
  ref: Ref<NativeCard>;
  game?: string;
  url?: string;
  savesId?: string;
  canExit: boolean;
  hasBreaks: boolean;
  hasRewards: boolean;
  onNews: (event: { nativeEvent: { type: 'ready' | 'error' | 'exit' | 'break' | 'reward'; text: string } }) => void;
}

const NativeGame = requireNativeView<NativeProps>('Crescent');

/** One game. Unmounting it lets the game save, and frees it. */
export function CrescentGame(props: CrescentGameProps): ReactElement {
  const { game, url, active = true, launchURL, shareURL, style, onExit, onReady, onError } = props;
  const { onBreak, onReward, id }: Partial<Omit<BuiltInGame, 'url'> & Pick<DownloadedGame, 'id'>> = props;
  const card = useRef<NativeCard>(null);

  // The game goes on whatever becomes of the ad.
  async function showAd(show: () => Promise<unknown> | undefined) {
    let earned = false;
    try {
      earned = await show() === true;
    } finally {
      await card.current?.endAd(earned);
    }
  }

  const onNews: NativeProps['onNews'] = ({ nativeEvent: { type, text } }) => {
    if (type === 'ready') onReady?.();
    if (type === 'error') onError?.(text);
    if (type === 'exit') onExit?.();
    if (type === 'break') showAd(() => onBreak?.()).catch(console.warn);
    if (type === 'reward') showAd(() => onReward?.(text)).catch(console.warn);
  };
  const abilities = { canExit: onExit !== undefined, hasBreaks: onBreak !== undefined, hasRewards: onReward !== undefined };
  return createElement(NativeGame, { ref: card, game, url, savesId: id, active, launchURL, shareURL, style, onNews, ...abilities });
}
