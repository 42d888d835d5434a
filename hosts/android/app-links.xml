            <intent-filter android:autoVerify="true">
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <category android:name="android.intent.category.BROWSABLE" />
                <data android:scheme="https" android:host="{{domain}}" />
{{paths}}            </intent-filter>
            <meta-data android:name="dev.crescent.share_link" android:value="{{link}}" />
