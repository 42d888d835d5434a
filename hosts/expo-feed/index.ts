import { registerRootComponent } from 'expo';
import { Feed } from './Feed';

registerRootComponent(Feed);
