#include "collecting/handler.h"

namespace osgserial::gl {

// Each is defined in its own folder.
std::unique_ptr<Feature> makePagingFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeErrorLevelsFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeParticleFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeLightPointFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeEffectFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeImpostorFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeShadowFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeSkyFeature(const FeatureContext& context);
std::unique_ptr<Feature> makeTextFeature(const FeatureContext& context);

std::vector<std::unique_ptr<Feature>> makeFeatures(const FeatureContext& context) {
    std::vector<std::unique_ptr<Feature>> features;
    features.push_back(makePagingFeature(context));
    features.push_back(makeParticleFeature(context));
    features.push_back(makeLightPointFeature(context));
    features.push_back(makeSkyFeature(context));
    features.push_back(makeTextFeature(context));
    features.push_back(makeErrorLevelsFeature(context));
    features.push_back(makeEffectFeature(context));
    features.push_back(makeImpostorFeature(context));
    features.push_back(makeShadowFeature(context));
    return features;
}

}  // namespace osgserial::gl
