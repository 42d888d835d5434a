import { useEffect, useRef, useState, type ReactElement } from 'react';
import { FlatList, Pressable, StyleSheet, Text, View } from 'react-native';
import { BUILT_IN, fetchPublished } from './games';
import { CrescentGame } from './modules/games';

/** One game to a screen. A swipe moves on until a card is tapped; the game then has every touch, until it is left. */
export function Feed(): ReactElement {
  const [games, setGames] = useState(BUILT_IN);
  const [height, setHeight] = useState(0);
  const [current, setCurrent] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const list = useRef<FlatList<(typeof games)[number]>>(null);

  useEffect(() => {
    fetchPublished().then((published) => setGames([...BUILT_IN, ...published]), console.warn);
  }, []);
  // A turn of the phone changes where each card lies.
  useEffect(() => list.current?.scrollToOffset({ offset: current * height, animated: false }), [height]);

  return (
    <View style={styles.feed} onLayout={({ nativeEvent }) => setHeight(nativeEvent.layout.height)}>
      <FlatList
        ref={list}
        data={height ? games : []}
        extraData={`${current} ${isPlaying} ${height}`}
        getItemLayout={(_, index) => ({ length: height, offset: height * index, index })}
        onMomentumScrollEnd={({ nativeEvent }) => setCurrent(Math.round(nativeEvent.contentOffset.y / height))}
        pagingEnabled
        scrollEnabled={!isPlaying}
        showsVerticalScrollIndicator={false}
        renderItem={({ item, index }) => (
          <View style={{ height }}>
            {/* Only the neighbours are loaded, and they wait paused. */}
            {Math.abs(index - current) <= 1 && (
              <CrescentGame
                {...item.source}
                active={index === current}
                onExit={() => setPlaying(false)}
                onError={(message) => console.warn(message)}
                style={styles.game}
              />
            )}
            {isPlaying ? (
              <Pressable accessibilityRole="button" style={styles.back} onPress={() => setPlaying(false)}>
                <Text style={styles.label}>Feed</Text>
              </Pressable>
            ) : (
              <Pressable accessibilityRole="button" style={styles.cover} onPress={() => setPlaying(true)}>
                <Text style={styles.label}>Play {item.title}</Text>
              </Pressable>
            )}
          </View>
        )}
      />
    </View>
  );
}

const styles = StyleSheet.create({
  feed: { flex: 1, backgroundColor: 'black' },
  game: { flex: 1 },
  cover: { position: 'absolute', top: 0, right: 0, bottom: 0, left: 0, alignItems: 'center', justifyContent: 'flex-end', paddingBottom: 96 },
  back: { position: 'absolute', bottom: 32, alignSelf: 'center' },
  label: { color: 'white', backgroundColor: '#000a', fontSize: 18, fontWeight: 'bold', paddingHorizontal: 20, paddingVertical: 10, borderRadius: 22, overflow: 'hidden' },
});
