<?xml version="1.0" encoding="utf-8"?>
<ModelMetadata version="1">
    <SRS>EPSG:32632</SRS>
    <SRSOrigin>540000,5360000,720</SRSOrigin>
</ModelMetadata>
