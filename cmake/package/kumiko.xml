<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-kumi">
    <comment>Kumi schema</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.kumi"/>
  </mime-type>
  <mime-type type="application/x-kumiko-workspace">
    <comment>Kumiko workspace</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.kumiko"/>
  </mime-type>
</mime-info>
