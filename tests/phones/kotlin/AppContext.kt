// These files stand in for expo-modules-core, with the signatures of the parts that the module uses.
package expo.modules.kotlin

class AppContext
