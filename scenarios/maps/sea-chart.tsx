<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.0" name="sea-chart" tilewidth="32" tileheight="28" tilecount="8" columns="8">
 <image source="sea-chart.png" width="256" height="28"/>
 <tile id="0" type="sea">
  <properties>
   <property name="ground" value="sea"/>
  </properties>
 </tile>
 <tile id="1" type="three-fathoms">
  <properties>
   <property name="depth" type="int" value="18"/>
   <property name="ground" value="sand"/>
  </properties>
 </tile>
 <tile id="2" type="two-fathoms">
  <properties>
   <property name="depth" type="int" value="12"/>
   <property name="ground" value="sand"/>
  </properties>
 </tile>
 <tile id="3" type="one-fathom">
  <properties>
   <property name="depth" type="int" value="6"/>
   <property name="ground" value="sand"/>
  </properties>
 </tile>
 <tile id="4" type="sandbank">
  <properties>
   <property name="depth" type="int" value="2"/>
   <property name="ground" value="sand"/>
  </properties>
 </tile>
 <tile id="5" type="mud">
  <properties>
   <property name="depth" type="int" value="2"/>
   <property name="ground" value="mud"/>
  </properties>
 </tile>
 <tile id="6" type="reef">
  <properties>
   <property name="depth" type="int" value="2"/>
   <property name="ground" value="reef"/>
  </properties>
 </tile>
 <tile id="7" type="land">
  <properties>
   <property name="ground" value="land"/>
  </properties>
 </tile>
</tileset>
