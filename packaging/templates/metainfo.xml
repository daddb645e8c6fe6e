<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>Foretype</name>
  <summary>$summary</summary>
  <developer_name>The Foretype developers</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND CC-BY-SA-4.0</project_license>
  <description>
    <p>
      Foretype suggests words as you type, understands misspellings, and learns your own words and
      phrases. Your text never leaves your computer.
    </p>
    <p>
      It is for people to whom each keystroke is costly, who spell with difficulty or write in a
      second language, or who write similar text all day.
    </p>
  </description>
  <launchable type="desktop-id">foretype.desktop</launchable>
  <provides>
    <binary>foretype</binary>
    <mediatype>text/plain</mediatype>
    <mediatype>text/markdown</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
