<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
 <general>
  <uncalled_bet_enabled>true</uncalled_bet_enabled>
  <gametype>Holdem NL €0.50/€1</gametype>
  <tablename>Vega, 9</tablename>
  <nickname>Zoë</nickname>
 </general>
 <game gamecode="5001">
  <general>
   <startdate>2024-03-09 20:15:04</startdate>
   <players>
    <player seat="1" name="small" chips="€80" dealer="0" win="€0" bet="€0.50"/>
    <player seat="3" name="river_rat" chips="€120.50" dealer="0" win="€29" bet="€35"/>
    <player seat="5" name="idle" chips="€40" dealer="0" win="€0" bet="€0"/>
    <player seat="8" name="early" chips="€100" dealer="0" win="€0" bet="€0"/>
    <player seat="10" name="Zoë" chips="€100" dealer="1" win="€0" bet="€15"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="small" type="1" sum="€0.50"/>
   <action no="2" player="river_rat" type="2" sum="€1"/>
   <action no="3" player="idle" type="8" sum="€0"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="small">X X</cards><action no="6" player="small" type="0" sum="€0"/>
   <cards type="Pocket" player="river_rat">X X</cards><action no="7" player="river_rat" type="3" sum="€2"/>
   <cards type="Pocket" player="early">X X</cards><action no="4" player="early" type="0" sum="€0"/>
   <cards type="Pocket" player="Zoë">SQ SJ</cards><action no="5" player="Zoë" type="23" sum="€3"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">SK D10 C2</cards>
   <action no="8" player="river_rat" type="4" sum="€0"/><action no="10" player="river_rat" type="23" sum="€12"/>
   <action no="9" player="Zoë" type="5" sum="€4"/><action no="11" player="Zoë" type="3" sum="€8"/>
  </round>
  <round no="3">
   <cards type="Turn" player="">H2</cards>
   <action no="12" player="river_rat" type="5" sum="€20"/><action no="13" player="Zoë" type="0" sum="€0"/>
  </round>
 </game>
</session>
<session sessioncode="2">
 <general>
  <gametype>Holdem NL</gametype>
  <tablename>Twister, 77</tablename>
  <tournamentname>Twister</tournamentname>
  <nickname>Zoë</nickname>
 </general>
 <game gamecode="5002">
  <general>
   <startdate>09-Mar-2024 20:15:04</startdate>
   <players>
    <player seat="3" name="river_rat" chips="1,200" dealer="0" win="2,400" bet="1,200"/>
    <player seat="8" name="Zoë" chips="1,800" dealer="1" win="600" bet="1,800"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="river_rat" type="15" sum="10"/><action no="4" player="river_rat" type="2" sum="100"/>
   <action no="2" player="Zoë" type="15" sum="10"/><action no="3" player="Zoë" type="1" sum="50"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="river_rat">HA DK</cards><action no="6" player="river_rat" type="7" sum="1,090"/>
   <cards type="Pocket" player="Zoë">C10 C8</cards><action no="5" player="Zoë" type="23" sum="1,790"/>
  </round>
  <round no="2"><cards type="Flop" player="">SK D7 C2</cards></round>
  <round no="3"><cards type="Turn" player="">H9</cards></round>
  <round no="4"><cards type="River" player="">S3</cards></round>
 </game>
</session>
